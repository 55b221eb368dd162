"""A cue is one transcript, and its times and markup stay."""

import pytest

from tests.common import sample
from toolkit import fix_corpus
from toolkit.files.corpus.blocks import CorpusFile
from toolkit.files.corpus.opening import open_corpus

SRT = "1\n00:00:01,000 --> 00:00:02,000 X1:1 X2:2\n@\n\n2\n00:00:03,000 --> 00:00:04,000\nOK\n"
VTT = (
    "WEBVTT - a title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE a note,\nof two lines\n\n"
    "first-cue\n00:01.000 --> 00:02.000 align:start line:0%\n@\n\n00:03.000 --> 00:04.000\nOK\n"
)


def read(path):
    layout, blocks = open_corpus(CorpusFile(path), None, None)
    found = [*map(layout.records, blocks)]
    assert not any(records.broken for records in found)
    return [text for records in found for text in records.texts]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("file", [SRT, VTT], ids=["srt", "vtt"])
@pytest.mark.parametrize(
    ("before", "said", "after"),
    [
        ("Hello there,\nmy friend.", "Hello there, my friend.", "HELLO THERE\nMY FRIEND"),
        ("<i>Hello</i>, <b>my</b> friend.", "Hello, my friend.", "<i>HELLO</i> <b>MY</b> FRIEND"),
        ("<v Anna Lee>Hi!</v>\n<v.loud Bob>No.", "Hi! No.", "<v Anna Lee>HI</v>\n<v.loud Bob>NO"),
        ('{\\an8}<font color="red">Go.</font>', "Go.", '{\\an8}<font color="red">GO</font>'),
        ("go<00:00:01.500><c> home</c>", "go home", "GO<00:00:01.500><c> HOME</c>"),
        ("It&#39;s&nbsp;me", "It's me", "IT'S ME"),
        ("{\\an8}MARY: Good day.", "Good day.", "{\\an8}MARY: GOOD DAY"),
        ("MARY (V.O.): Good day.", "Good day.", "MARY (V.O.): GOOD DAY"),
        ("<i>O'NEIL #2:</i> Good day.", "Good day.", "<i>O'NEIL #2:</i> GOOD DAY"),
        ("JOSÉ [on TV]: Good day.", "Good day.", "JOSÉ [on TV]: GOOD DAY"),
        ("JOHN: Come in.", "Come in.", "JOHN: COME IN"),
        ("I have <i>3</i>\ncats.", "I have 3 cats.", "I HAVE <i>THREE</i>\nCATS"),
        ("- No, Ana.\n- No, Ana...", "- No, Ana. - No, Ana...", "NO ANA\nNO ANA"),
        ("Wait,\n...\nno.", "Wait, ... no.", "Wait,\n...\nno."),
    ],
)
def test_only_the_words_of_a_cue_change(write, tmp_path, file, end, before, said, after):
    corpus = write(file.replace("@", before).replace("\n", end), "in")
    assert read(corpus) == [said, "OK"]
    fix_corpus(corpus, tmp_path / "out", sample("wav2vec2"))
    assert (tmp_path / "out").read_bytes().decode() == file.replace("@", after).replace("\n", end)


@pytest.mark.parametrize(
    "text",
    [
        "1\n00:00:01,000 --> 00:00:02,000\n@\n2\n00:00:03,000 --> 00:00:04,000\n@\n",
        "\n\n1\n00:00:01,000 --> 00:00:02,000\n\n\n2\n00:00:03,000 --> 00:00:04,000\n@\n \n\nstray text\n",
        "WEBVTT\n\n00:01.000 --> 00:02.000\n \n@\n\n00:02.000 --> 00:03.000\n@\n \n\n",
        "WEBVTT\n00:01.000 --> 00:02.000\n@",
    ],
)
def test_cues_as_programs_and_people_save_them(write, tmp_path, text):
    fix_corpus(write(text.replace("@", "Go home."), "in"), tmp_path / "out", sample("wav2vec2"))
    assert (tmp_path / "out").read_text() == text.replace("@", "GO HOME")


def test_a_line_break_in_chinese_is_no_space(write, tmp_path):
    corpus = write(SRT.replace("@", "打開\n台灯").replace("OK", "好"), "in")
    assert read(corpus) == ["打開台灯", "好"]
    fix_corpus(corpus, tmp_path / "out", sample("cjkchar"))
    assert (tmp_path / "out").read_text() == corpus.read_text().replace("開", "开")


def test_the_alternatives_of_sclite_stay(write, tmp_path):
    text = "a_1 A anna 0.5 1.5 { um / uh } yes\na_1 A anna 1.5 2.5 no\n"
    fix_corpus(write(text, "in"), tmp_path / "out", sample("wav2vec2"))
    assert (tmp_path / "out").read_text() == text.replace(" no", " NO")


def test_a_rejected_cue_leaves_two_whole_files(write, tmp_path):
    header, bad, good = "WEBVTT\n\n", "a\n00:01.000 --> 00:02.000\n你好\n\n", "00:03.000 --> 00:04.000\nOK\n"
    fix_corpus(write(header + bad + good, "in"), tmp_path / "out", sample("wav2vec2"), rejects=tmp_path / "rejects")
    assert [(tmp_path / name).read_text() for name in ("out", "rejects")] == [header + good, header + bad]
