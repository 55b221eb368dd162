import gzip

import pytest

from toolkit import InputError
from toolkit.files.corpus.blocks import CorpusFile
from toolkit.files.corpus.opening import open_corpus

SAID = ['He said "no", twice', "你好 世界"]
CORPORA = [
    ("plain", 'He said "no", twice\n\n你好 世界\n'),
    ("kaldi", 'utt-001 He said "no", twice\nutt-002\t你好 世界\n'),
    ("jsonl", '{"text": "He said \\"no\\", twice"}\n{"key": "a", "txt": "\\u4f60好 世界"}\n'),
    ("jsonl", '{"id": "a", "supervisions": [{"text": "He said \\"no\\", twice"}, {"text": "你好 世界"}]}\n'),
    ("filelist", 'a.wav|0|He said "no", twice\nb.wav|1|你好 世界\n'),
    ("table", 'sentence_id\tsentence\tup\n1\tHe said "no", twice\t2\n2\t你好 世界\t0\n'),
    ("table", 'Recordings of May\nfile,Transcription\na,"He said ""no"", twice"\nb,"你好\n世界"\n'),
    ("table", ',sentence\n0,"He said ""no"", twice"\n1,你好 世界\n'),
    ("table", 'file;text\na;"He said ""no"", twice"\nb;你好 世界\n'),
]
HABITS = [str.encode, lambda text: gzip.compress(text.replace("\n", "\r\n").encode("utf-8-sig"))]


def read(path, layout=None, column=None, **options):
    recognised, blocks = open_corpus(CorpusFile(path, **options), layout, column)
    records = [*map(recognised.records, blocks)]
    return recognised.name, [t for r in records for t in r.texts], [line for r in records for line, _ in r.broken]


@pytest.mark.parametrize("save", HABITS, ids=["clean", "gzip, BOM and CRLF"])
@pytest.mark.parametrize(("layout", "text"), CORPORA)
def test_each_layout_is_recognised(write, layout, text, save):
    assert read(write(save(text), "corpus")) == (layout, SAID, [])


def test_plain_sentences_keep_their_first_word(write):
    assert read(write("Alpha one\nBeta two\nGamma three\n"))[1][0] == "Alpha one"


def test_the_layout_and_the_column_can_be_chosen(write):
    assert read(write("a1 b\na2 c\n"), "plain")[1] == ["a1 b", "a2 c"]
    assert read(write("a|raw|clean\n"), column="2")[1] == ["raw"]
    assert read(write("id,said\n1,hi\n"), column="said")[1] == ["hi"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "file,said\na.wav,hi\nb.wav,yes\n", "Name the column"),
        ("a.tsv", "u1\tgood morning\tguten Morgen\nu2\tthank you\tdanke sehr\n", "column “2”.* or column “3”"),
        ("a.json", '{\n "a.wav": "hi",\n "b.wav": "yes"\n}\n', "indented"),
        ("text", "u1 good day 12\nu2 thank you 7\nu3 see you 9\n", "`kaldi` if it is spoken"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0", "a picture"),
        ("model.onnx", b"\x08\x08\x12\x07pytorch\xff", "an ONNX model"),
    ],
)
def test_structure_is_not_counted_as_speech(write, name, text, message):
    with pytest.raises(InputError, match=message):
        read(write(text, name))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("list", "wavs/{n}.wav|{text}|3"),
        ("list", "wavs/{n}.wav|{text}|speaker_a"),
        ("list", "wavs/{n}.wav|anna|ZH|{text}"),
        ("a.csv", "u{n},{text}"),
        ("a.tsv", "u{n}\t1.5\t{text}"),
        ("list", "{n}.wav\t{text}\t2.5"),
        ("text", "/wavs/{n}.flac {text}"),
        ("text", "李四_00{n} {text}"),
        ("text", "utt{n} {text} 2.5"),
        ("a.jsonl", '{{"path": "{n}.wav", "sentence": "{text}"}}'),
        ("a.jsonl", '{{"supervisions": [{{"speaker": "{n}"}}, {{"text": "{text}"}}]}}'),
    ],
)
def test_only_the_speech_is_read(write, name, line):
    said = ["请把窗户关上", "明天早上叫我起床", "放一首安静的歌"]
    corpus = "".join(line.format(n=n, text=text) + "\n" for n, text in enumerate(said))
    assert read(write(corpus, name))[1:] == (said, [])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Well, the text is long\nYes, it is\nNo, not so\n", ["Well, the text is long", "Yes, it is", "No, not so"]),
        ("a1.wav\t你 ni3 好 hao3\na2.wav\t再 zai4 见 jian4\n", ["你好", "再见"]),
        ('audio_file|text\n1.wav|"Go," he said.\n2.wav|Fine.\n', ['"Go," he said.', "Fine."]),
    ],
    ids=["prose with commas", "pinyin between the characters", "dialogue under a header"],
)
def test_what_only_looks_like_structure(write, text, said):
    assert read(write(text, "corpus"))[1:] == (said, [])


def test_a_whole_last_record_is_not_called_truncated(write):
    assert read(write('{"text": "a"}\n{"text": "b"}\n{"path": "c"}'))[1:] == (["a", "b"], [3])


def test_a_key_and_a_tab_or_a_stray_nul_are_read(write):
    assert read(write("u1\thi\0\nu2\tyes\n", "a.tsv"))[:2] == ("kaldi", ["hi\0", "yes"])


def test_broken_records_are_listed_by_line(write):
    assert read(write('{"text": "a"}\n{"text": 7}\n{"text"\n{"text": "b"}\n')) == ("jsonl", ["a", "b"], [2, 3])


def test_a_file_that_ends_within_a_record_is_an_error(write):
    with pytest.raises(InputError, match=r"line 2: .*truncated"):
        read(write('{"text": "a"}\n{"text": "b'))


def test_blocks_split_neither_characters_nor_quoted_cells(write):
    path = write("id,text\r\n" + '1,"你好\r\n世界"\r\n' * 200)
    for size in range(50, 60):
        assert read(path, block_bytes=size) == ("table", ["你好 世界"] * 200, [])


def test_a_bad_byte_is_placed_in_a_later_block_too(write):
    with pytest.raises(InputError, match="line 101: "):
        read(write("你好\n".encode() * 100 + b"\xff\n"), block_bytes=64)
