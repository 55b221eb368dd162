"""Nothing but transcripts changes, and files appear whole or not at all."""

import csv
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.common import sample
from toolkit import InputError, fix_corpus
from toolkit.api.mending import mending
from toolkit.cli import main
from toolkit.files.corpus.blocks import CorpusFile
from toolkit.files.corpus.corpus import Corpus

# The layout, its column, its header and its record, in which @ stands for the transcript.
SHAPES = [
    ("plain", None, "", " @\t"),
    ("kaldi", None, "", "utt_1\t @ "),
    ("timed", None, "", "utt_1 0.50  1.5 @"),
    ("filelist", "3", "", "a.wav|raw, text| @"),
    ("table", "text", "path\ttext\tage", 'a.wav\t@\t"007'),
    ("table", "text", "path,text,note", '"a,b.wav", "@","say ""hi"""'),
    ("table", "text", "path;text", "a.wav;@"),
    ("jsonl", None, "", '{"id":"caf\\u00e9\\/" , "x":{"text":"no"}, "text" : "@","n":1.50}'),
    ("jsonl", None, "", '{"supervisions": [{"text": "@"}, {"text": null}, {"text": "OK"}, {"text": "@"}]}'),
]
PAIRS = [("GOOD DAY", "GOOD DAY"), ("Well-known.", "WELL KNOWN"), ("it’s me", "IT'S ME"), ("a 你", "A 你")]
SAVINGS = [
    ("", "utf-8", None),
    ("\ufeff", "utf-8", None),
    ("\ufeff", "utf-16-be", "utf-16"),
    ("", "gb18030", "gb18030"),
]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape[0])
@settings(max_examples=12)
@given(
    pairs=st.lists(st.sampled_from(PAIRS), min_size=3, max_size=6),
    ends=st.lists(st.sampled_from(["\n", "\r\n", "\r", "\n\n", "\r\n \r\n"]), min_size=1, max_size=3),
    saving=st.sampled_from(SAVINGS),
    is_ended=st.booleans(),
)
def test_only_transcripts_change_and_only_once(tmp_path, shape, pairs, ends, saving, is_ended):
    (layout, column, header, record), (mark, codec, encoding) = shape, saving

    def saved(texts):
        lines = [header] * bool(header) + [record.replace("@", text) for text in texts]
        text = "".join(line + end for line, end in zip(lines, cycle(ends)))
        return (mark + (text if is_ended else text.rstrip("\r\n"))).encode(codec)

    def fixed(data):
        (corpus := tmp_path / "in").write_bytes(data)
        fix_corpus(corpus, tmp_path / "out", sample("wav2vec2"), layout=layout, column=column, encoding=encoding)
        assert corpus.read_bytes() == data
        return (tmp_path / "out").read_bytes()

    before, after = map(saved, zip(*pairs, strict=True))
    assert fixed(before) == after
    assert fixed(after) == after


@pytest.fixture
def fixed(write, tmp_path):
    def fixed(text, scheme="wav2vec2", **options):
        fix_corpus(write(text, "in"), tmp_path / "out", sample(scheme), **options)
        return (tmp_path / "out").read_bytes().decode(options.get("encoding", "utf-8"))

    return fixed


@given(st.lists(st.sampled_from(["打 da3", "開 kai1", "哪儿 nar3", "灯\tdeng1"]), min_size=1, max_size=5).map(" ".join))
@settings(max_examples=12)
def test_characters_keep_their_pinyin(fixed, words):
    after = f"a_1.wav\t{words.replace('開', '开')}\r\n"
    assert fixed(f"a_1.wav\t{words}\r\n", "cjkchar", layout="aishell3") == after
    assert fixed(after, "cjkchar", layout="aishell3") == after


@pytest.mark.parametrize(
    ("layout", "text", "rule"),
    [
        ("aishell3", "a_1.wav 打 da3 开 kai1\n", {"打": "打打"}),
        ("filelist", "a.wav|打开\n", {"打": "打|"}),
        ("table", "path\ttext\na.wav\t打开\n", {"打": "打\t"}),
        ("kaldi", "a_1 打开\n", {"打开": ""}),
    ],
)
def test_a_text_that_would_break_its_record_is_not_written(fixed, layout, text, rule):
    assert fixed(text, "cjkchar", layout=layout, replace=rule, only=[]) == text


def test_a_text_that_the_encoding_lacks_is_not_written(fixed):
    assert fixed("打開\n".encode("big5"), "cjkchar", encoding="big5") == "打開\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("path,text\na.wav,A X B\n", 'path,text\na.wav,"A ,"" B"\n'),
        ('path,text,note\r\na.wav,"a\r\nb","c\r\nd"\r\n', 'path,text,note\r\na.wav,"A B","c\r\nd"\r\n'),
        ('path\ttext\na.wav\t"good day"\n', "path\ttext\na.wav\tGOOD DAY\n"),
        ('"path"\t"text"\n"a.wav"\t"good day"\n', '"path"\t"text"\n"a.wav"\t"GOOD DAY"\n'),
        (
            '{"text": "caf\\u00e9 \\u4f60"}\n{"text": ""}\n{"text": ""}\n{"text": ""}\n{broken}\n',
            '{"text": "CAF\\u00c9 \\u4f60"}\n{"text": ""}\n{"text": ""}\n{"text": ""}\n{broken}\n',
        ),
    ],
)
def test_quotes_and_escapes(fixed, before, after):
    assert fixed(before, replace={"X": ',"'}, only=["case"]) == after


def test_blocks_and_workers_do_not_show(write, tmp_path):
    header = "\ufeffA title\r\n\r\npath\ttext\r\n"
    corpus = write(gzip.compress((header + "a.wav\thi\r\nb.wav\t你\n" * 60).encode()), "in.gz")
    output, rejects = tmp_path / "out.gz", tmp_path / "rejects"
    with ThreadPoolExecutor(2) as pool:
        source = Corpus.of_file(CorpusFile(corpus, block_bytes=601))
        *_, report = mending(source, sample("wav2vec2"), output, rejects=rejects, executor=pool)
    assert gzip.decompress(output.read_bytes()).decode() == header + "a.wav\tHI\r\n" * 60
    assert rejects.read_bytes().decode() == header + "b.wav\t你\n" * 60
    assert (report.lines, report.lines_fixed, report.lines_rejected, len(report.examples)) == (120, 60, 60, 30)


def test_blank_blocks_and_the_marks_of_joined_files_stay(write, tmp_path):
    text = "\r\n" * 20 + "\ufeff\ufeffhi\r"
    list(mending(Corpus.of_file(CorpusFile(write(text, "in"), block_bytes=8)), sample("wav2vec2"), tmp_path / "out"))
    assert (tmp_path / "out").read_bytes().decode() == text.upper()


def test_a_cancelled_or_failed_run_leaves_no_file(write, tmp_path):
    corpus, old = write(b"hello\n" * 100 + b"\xff\n", "in"), write("old", "out")
    files = {"output": old, "rejects": tmp_path / "rejects.gz", "changes": tmp_path / "changes"}
    next(reports := mending(Corpus.of_file(CorpusFile(corpus, block_bytes=64)), sample("wav2vec2"), **files))
    reports.close()
    with pytest.raises(InputError, match="line 101"):
        list(mending(Corpus.of_file(CorpusFile(corpus, block_bytes=64)), sample("wav2vec2"), **files))
    assert sorted(tmp_path.iterdir()) == [corpus, old]
    assert old.read_text() == "old"


@pytest.mark.parametrize("role", ["output", "rejects", "changes"])
def test_the_input_is_never_written_over(write, tmp_path, role):
    corpus = write("hello\n", "in")
    with pytest.raises(InputError, match="would destroy"):
        fix_corpus(corpus, tokenizer=sample("wav2vec2"), **{"output": tmp_path / "out", role: corpus})
    assert corpus.read_text() == "hello\n"


def test_the_command(write, tmp_path, capsys):
    corpus, changes = write("=a\nOK\nb 你\n", "in"), tmp_path / "changes.csv"
    command = ["fix", str(corpus), str(tmp_path / "out"), "--scheme", "wav2vec2", "--jobs", "1", "--strict"]
    assert main([*command, "--json", "--replace", "==EQUALS ", "--changes", str(changes)]) == 1
    assert json.loads(capsys.readouterr().out)["changes"] == {"case": 2, "replace": 1}
    assert [*csv.reader(changes.read_text("utf-8-sig").splitlines())][1:] == [
        ["1", "'=a", "EQUALS A", "case replace", "yes"],
        ["3", "b 你", "B 你", "case", "no"],
    ]
    assert main([*command, "--rejects", str(tmp_path / "rejects")]) == 0
    assert "0 wholly mended, 0 partly mended, 0 not mended, 2 rejected" in capsys.readouterr().out
    assert main([*command, "--scheme", "bpe"]) == 2
