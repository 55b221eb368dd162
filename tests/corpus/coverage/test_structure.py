"""Plain text is recognised like any other layout, and a structure that is not known is refused."""

import pytest

from toolkit import InputError
from toolkit.files.corpus.blocks import CorpusFile
from toolkit.files.corpus.opening import open_corpus

SAID = ["Hello there, my friend.", "We sold three boats.", "It is cold today!"]
PROSE = {
    "dialogue": '"Go home," he said.\n"Why?" she asked.\n"It is late."',
    "dialogue with dashes": "— Привет, как дела?\n— Хорошо.\n- Bonjour.\n- Salut !",
    "reported speech": "He said: go home.\nShe said: no.\nThey said: why?",
    "reported speech in Chinese": "他说：你好。\n她问：去哪里？\n妈妈说：回家。",
    "verse": "the wind is low,\n  the night is long;\nand we, who wait,\n  have lost the song",
    "counts": "3 cats sat on the mat.\n12 dogs ran by.\n1990 was a good year.",
    "a count": "7 days make a week",
    "counts in German": "3 Katzen sitzen dort.\n12 Hunde bellen.\n1990 war ein gutes Jahr.",
    "counts in capitals": "3 CATS SAT THERE\n12 DOGS RAN BY",
    "counts in Chinese": "3个人来了\n2024年很热\n15号见",
    "French thousands": "10 000 personnes sont venues.\n25 000 sont parties.",
    "ordinals and measures": "2nd place is good.\n3D printing is slow.\n24-hour shops are rare.\n3.5 million came.",
    "names with digits": "COVID-19 is a disease.\nMP3 players are old.\nB2B sales grew.",
    "times of day": "10:30 is when we meet.\n11:45 is too late.",
    "hyphenated words": "Well-known people came.\nTwenty-one boys ran.\nX-rays are safe.",
    "hyphenated words in lower case": "well-known people came\ntwenty-one boys ran\nlong-term plans fail",
    "hyphenated words in French": "Est-ce vrai ?\nPeut-être pas.\nVas-y maintenant !",
    "hyphenated words in German": "E-Mail Adressen fehlen.\nU-Bahn Linien fahren.\nT-Shirts sind billig.",
    "single words": "yes\nno\ntext\nmother-in-law\n42",
    "numbers alone": "12\n3.5\n1990",
    "commands": "hey Siri\ncall Mom\nplay Mozart",
    "commands in two scripts": "hi 小爱\nhello 小度",
    "short words": "where am i\nwhat do i do\nthere it is",
    "Vietnamese": "chúng ta đi ăn\nngười ấy là ai\nkhông có gì cả",
    "Korean": "나는 밥 을 먹 는다\n오늘은 날 이 좋 다",
    "Chinese with spaces": "今天 天气 很 好\n我们 去 公园",
    "Hindi": "यह एक किताब है।\nमेरा नाम राम है।",
    "pinyin": "ni3 hao3\nzai4 jian4\nxie4 xie5 ni3\nwo3 men5 zou3",
    "noise marks": "[noise] hello there\n<unk> good day\n[laughter] yes (laughs)",
    "years in brackets": "It won a prize (1999)\nIt was filmed again (2004)",
    "ranks and mentions": "We are #1\nThank you, @anna\nGood day.",
    "a sentence with a colon": "Warning: the door is open.",
    "letters and bars": "H I | Y O U |\nG O |",
    "links": "https://example.org/a_1 is the place.\nSee www.example.org/b_2\nGood day.",
}


def read(path, layout=None, **options):
    recognised, blocks = open_corpus(CorpusFile(path, **options), layout, None)
    records = [*map(recognised.records, blocks)]
    return recognised.name, [t for r in records for t in r.texts], [line for r in records for line, _ in r.broken]


def corpus(line, count=3):
    return "".join(line.format(n=n + 1, a="abc"[n], text=SAID[n]) + "\n" for n in range(count))


@pytest.mark.parametrize("text", PROSE.values(), ids=PROSE)
def test_prose_is_plain(write, text):
    assert read(write(text)) == ("plain", [line.strip() for line in text.split("\n")], [])


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(
    ("layout", "line"),
    [
        ("kaldi", "alice-{a} {text}"),
        ("kaldi", "utt{n} {text}"),
        ("kaldi", "# a comment\nutt_{n} {text}"),
        ("festival", '( arctic_a000{n} "{text}" )'),
        ("trn", "<s> {text} </s> (an{n}-fash-b)"),
        ("trn", "{text} (spk_{n})"),
        ("stm", ";;a comment\nen_4156 A anna {n}.04 9.50 <o,f0,male> {text}"),
        ("stm", "talk 1 anna {n}.04 9.50 {text}\ntalk 1 gap 0.0 1.0 <o> ignore_time_segment_in_scoring"),
        ("stamped", "[ar:A Singer]\n[00:0{n}.50][01:0{n}.00]{text}"),
        ("stamped", "[00:00:0{n}.000 --> 00:00:09.000]  {text}"),
        ("stamped", "00:00:0{n}.000 --> 00:00:09.000 {text}"),
        ("stamped", "[{n}.00s -> 9.50s] {text}"),
        ("stamped", "0 4679{n} {text}"),
        ("table", "{n}.000000\t9.500000\t{text}"),
        ("labelled", "SPEAKER_0{n}: {text}"),
        ("labelled", "[00:0{n}] Speaker {n}: {text}"),
        ("labelled", "{n}.25 9.50 A: {text}"),
        ("keywords", "{text} :2.0 #0.{n} @label_{a}"),
        ("filelist", "/d/{a}.wav|anna|EN|{text}|_ hh ah l ow _|0 7 8 7 9 0|1 4 1"),
        ("filelist", "LJ00{n}|anna|{{HH AH0 L OW1 DH EH1 R}}|{text}"),
        ("filelist", "{a}.wav|{text}|həlˈoʊ ðˈɛɹ maɪ fɹˈɛnd"),
    ],
)
def test_known_structures_give_only_their_speech(write, layout, line, count):
    assert read(write(corpus(line, count))) == (layout, SAID[:count], [])


@pytest.mark.parametrize(
    "text",
    [
        corpus("alice-{a} good day to you"),
        corpus("ALICE-{a} GOOD DAY"),
        "alice-one hello there\nbob-two good day\n",
        "Alice-one Hello.\n",
        "0 100 hello\n100 200 there\n200 300 friend\n",
        "alice Hello there.\nbob We sold boats.\n",
        "alice 你好世界\nbob 打开台灯\ncarol 再见\n",
        "17 Hello there.\n5 We sold boats.\n90 It is cold.\n",
        corpus("rec_1 1 {n}.25 0.30 hello 0.98"),
        corpus("talk A {n}.25 0.30 hello"),
        corpus("SPEAKER rec_1 1 {n}.25 0.30 <NA> <NA> anna <NA> <NA>"),
        corpus("LEXEME rec_1 1 {n}.25 0.30 hello lex anna <NA>"),
        corpus("SPEAKER rec_1 1 {n}.25 0.30 <NA> <NA> anna <NA>") + "SPKR-INFO rec_1 1 <NA> <NA> <NA> male anna <NA>",
        corpus("LEXEME rec_1 1 {n}.25 0.30 hello lex 1 0.9"),
        corpus("rec_1 1 {n}.25 0.30 hello 0.98 lex anna"),
        corpus("utt_{n} en {text}"),
        corpus("utt_{n} {n} {text}"),
        corpus("utt_{n} 3.{n}"),
        corpus("s1-utt{n} s1"),
        corpus("ANNA {text}"),
        corpus("<spk:{n}> {text}"),
        corpus("Anna - {text}"),
        corpus("Anna | {text}"),
        corpus('anna,"{text}"'),
        corpus("{text} 0.{n}"),
        corpus("my file {n}.wav {text}"),
        corpus("utt_{n} /data/{a}.wav"),
        corpus("utt_{n} sox {a}.flac -t wav - |"),
        corpus("utt_{n} rec_{n} {n}.25 9.30"),
        corpus("utt_{n} spk_{n}"),
        corpus("utt_{n} spk_{n} {text}"),
        corpus("utt_{n} <s> {text} </s>"),
        corpus("wavs/{a}.wav"),
        corpus("{text} {a}.wav"),
        corpus("{text}|{a}.wav"),
        corpus("utt{n}:{text}"),
        corpus("utt_{n}::{text}"),
        corpus("{a} ||| {text}"),
        corpus("{n}. {text}"),
        corpus("[Anna] {text}"),
        corpus("utt_{n}\n{text}"),
        corpus("0:0{n}\n{text}"),
        corpus("0:00:0{n}.000,0:00:09.000\n{text}\n"),
        corpus("{{{n}}}{{50}}{text}"),
        corpus("[00:0{n}.00] <00:0{n}.10> Hello <00:0{n}.50> there"),
        corpus("{{'id': {n}, 'text': '{text}'}}"),
        corpus('["{a}", "{text}"]'),
        corpus("- id: {a}\n  text: {text}"),
        corpus("prompt_{a}={text}"),
        corpus('<seg id="{n}">{text}</seg>'),
        corpus("<p>{text}</p>"),
        corpus("{a}.wav|{text}|Guten Tag, wir verkaufen Boote Nummer {a}."),
        "Anna: Hello there.\nBob: We sold boats.\n",
        '<?xml version="1.0"?>\n<Trans>\n' + corpus("{text}"),
        "[Script Info]\nTitle: A film\n\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,Hello\n",
        "HELLO  HH AH0 L OW1\nWORLD  W ER1 L D\n",
        "hello\th ə l oʊ\nworld\tw ɝ l d\n",
        "hello 0.99 hh ah l ow\nworld 1.0 w er l d\n",
        "你好 n i3 h ao3\n世界 sh i4 j ie4\n",
        "你好 ni3 hao3\n世界 shi4 jie4\n",
        "▁HE LL O :1.5 @hello\n▁GO ▁HOME @go\n",
        "000001\t你好#1世界#4\n\tni3 hao3 shi4 jie4\n000002\t再见#4\n\tzai4 jian4\n",
    ],
)
def test_other_structures_are_refused(write, text):
    with pytest.raises(InputError, match=r"^a\.txt(, line \d+: .*“.+”.*layout|: .*Name the column)") as raised:
        read(write(text, "a.txt"))
    assert "--layout" in raised.value.flag
    assert read(write(text, "a.txt"), "plain")[1] == [line.strip() for line in text.split("\n") if line.strip()]


def test_sorted_words_in_kaldis_file_may_be_keys(write):
    with pytest.raises(InputError, match=r"line 1: .*may be a key.*`kaldi`"):
        read(write("alice good day\nbob see you\ncarol thank you\n", "text"))


@pytest.mark.parametrize("extras", [":2.0", "#0.3", "@lights_on"])
def test_one_keyword_with_extras_makes_a_keyword_list(write, extras):
    text = f"hey there\ngo home\nlights on {extras}\nstop\n"
    assert read(write(text)) == ("keywords", ["hey there", "go home", "lights on", "stop"], [])


@pytest.mark.parametrize("block_bytes", [2_000, 1 << 20])
@pytest.mark.parametrize(
    "line",
    [
        "utt_{n} {text}",
        "utt{n} {text}",
        "alice-{a} {text}",
        "{a}.wav|{text}",
        '{{"text": "{text}"}}',
        "00:00:0{n},000 --> 00:00:09,000\n{text}\n",
        "go :2.0",
        '( a_{n} "{text}" )',
        "{text} (spk_{n})",
        "SPEAKER: {text}",
    ],
)
def test_a_structure_that_starts_late_is_refused(write, line, block_bytes):
    with pytest.raises(InputError, match=r"line 60\d: "):
        read(write("Good day.\n" * 600 + corpus(line) * 2), block_bytes=block_bytes)


@pytest.mark.parametrize("first", ["utt_{} Good day.", "SPEAKER_{}: Good day.", "good day :{}.0"])
@pytest.mark.parametrize("line", ['{{"id": "{a}", "text": "{text}"}}', "{a}.wav|anna lee|{text}"])
def test_other_layouts_may_not_change_either(write, first, line):
    with pytest.raises(InputError, match="line 601: "):
        read(write("".join(first.format(n) + "\n" for n in range(600)) + corpus(line)))


def test_one_odd_line_among_sentences_is_a_broken_record(write):
    text = "Good day.\n" * 10 + "utt_1 See you.\n" + "Good day.\n"
    assert read(write(text)) == ("plain", ["Good day."] * 11, [11])


@pytest.mark.parametrize(
    "text",
    [
        "# made by a script\n" * 30 + "path,sentence\na.wav,Yes\n# a note, with a comma\nb.wav,No\n",
        "# path\ttext\na.wav\tYes\nb.wav\tNo\n",
        "path\tsentence\na.wav\tYes\n\ufeffpath\tsentence\nb.wav\tNo\n",
        'path,sentence\na.wav,Yes\n"Path","Text"\nb.wav,No\n',
        "utt_id transcript\na_1 Yes\nutt_id transcript\na_2 No\n",
        "1.0\t2.0\tYes\n\\\t100.0\t200.0\n3.0\t4.0\tNo\n",
    ],
)
def test_headers_and_comments_are_not_speech(write, text):
    assert read(write(text))[1:] == (["Yes", "No"], [])


def test_a_transcript_may_be_the_name_of_its_column(write):
    assert read(write("path\ttext\na.wav\ttext\nb.wav\tpath\n"))[1] == ["text", "path"]


def test_joined_tables_must_have_the_same_columns(write):
    with pytest.raises(InputError, match=r"line 3: a second table"):
        read(write("path\ttext\na.wav\tYes\ntext\tpath\nNo\tb.wav\n"))


def test_two_sorted_words_in_kaldis_file_may_be_keys(write):
    with pytest.raises(InputError, match="may be a key"):
        read(write("alice good day\nbob see you\n", "text"))
    assert read(write("Good day to you.\nSee you soon.\n", "text"))[0] == "plain"


@pytest.mark.parametrize("unit", [100, 2_050_000, 0.25])
@pytest.mark.parametrize("phones", ["sil hh ah", "HH AH0 L", "x^x-sil+hh=ah x^sil-hh+ah=l"])
def test_phone_labels_are_no_transcript(write, unit, phones):
    text = "".join(f"{at * unit} {(at + 1) * unit} {phone}\n" for at, phone in enumerate(phones.split()))
    with pytest.raises(InputError, match="phones with their times"):
        read(write(text, "a.lab"))


def test_an_odd_line_names_its_remedy(write):
    path = write("Good day.\n" * 10 + "A|B c\n")
    layout, blocks = open_corpus(CorpusFile(path), None, None)
    assert "--layout plain" in layout.records(next(blocks)).broken[0][1]
    assert read(path, "plain")[1][-1] == "A|B c"
