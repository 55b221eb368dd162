import subprocess
import sys

import pytest

from tests.common import SAMPLES, sample
from toolkit.diagnosis.keywords import check_keywords
from toolkit.schemes import SCHEMES
from toolkit.tokenizer import scheme_of


def checked(scheme, text, **options):
    return check_keywords(scheme_of(sample(scheme)), text, **options)


def flags(scheme):
    names = {"vocab": "--tokens", "bpe_model": "--bpe-model", "lexicon": "--lexicon"}
    return ["--tokens-type", scheme, *(f"{names[r]}={SAMPLES / file}" for r, file in SCHEMES[scheme].samples.items())]


@pytest.mark.parametrize(
    ("scheme", "text"),
    [
        ("ppinyin", "小爱同学 :2.0 #0.6 @小爱同学\n\n你好问问 :1.5\n"),
        ("bpe", "HELLO  WORLD :1.5\r\nHI THERE"),
        ("cjkchar+bpe", "你好 HELLO @你好_HELLO\n"),
        ("phone+ppinyin", "HELLO 世界 #0.3\n"),
    ],
    ids=lambda value: value if value in SCHEMES else "",
)
def test_text2token_writes_the_file_that_sherpa_onnx_writes(cli, write, tmp_path, scheme, text):
    source, ours, theirs = write(text, "raw.txt"), tmp_path / "ours", tmp_path / "theirs"
    real = [sys.executable, "-c", "from sherpa_onnx.cli import cli; cli()"]
    subprocess.run([*real, "text2token", *flags(scheme), source, theirs], check=True)
    assert cli("text2token", *flags(scheme), source, ours) == (0, "", "")
    assert ours.read_bytes() == theirs.read_bytes()


def test_a_dropped_line_is_reported_and_takes_its_extras_with_it(cli, write, tmp_path):
    done = cli("text2token", *flags("cjkchar"), write("打開 :9 @a\n你好 :2 @b\n"), tmp_path / "out", "--strict")
    assert (done.status, (tmp_path / "out").read_text("utf-8")) == (1, "你 好 :2 @b\n")
    assert "line 1: dropped" in done.err
    assert "打开 :9 @a" in done.err


def test_a_failed_run_leaves_the_old_output(cli, write):
    output = write("old", "out")
    assert cli("text2token", *flags("cjkchar"), write(b"\xff"), output).status == 2
    assert output.read_text() == "old"


def test_a_reading_can_be_chosen():
    (polyphone,) = checked("ppinyin", "行").keywords[0].polyphones
    assert checked("ppinyin", "行 @a", readings={polyphone.key: "háng"}).file == "h áng @a\n"


def test_keywords_that_encode_alike_are_warned_of():
    first, second = checked("ppinyin", "小爱\n小艾\n").keywords
    assert (first.warnings, "line 1" in second.warnings[0]) == ([], True)


def test_a_tokenized_list_is_checked_as_tokens():
    result = checked("ppinyin", "n ǐ h ǎo @你好\nn i3 h ao3 :2 @你好\n")
    assert (result.kind, result.file) == ("tokenized", "n ǐ h ǎo @你好\n")
    assert "tone marks" in result.keywords[1].faults[0]
    assert result.keywords[1].fixed_line == "n ǐ h ǎo :2 @你好"


def test_toneless_tokens_that_happen_to_exist_are_warned_of():
    keyword = checked("ppinyin", "m a m a @妈妈").keywords[0]
    assert ("No syllable has a tone" in keyword.warnings[0], keyword.fixed_line) == (True, "m ā m ā @妈妈")
    assert checked("ppinyin", "m ā m a @妈妈").keywords[0].warnings == []


@pytest.mark.parametrize(("scheme", "file"), [("funasr", "你好 20\n"), ("hotwords", "你好 :20\n")])
def test_a_weight_is_no_word(scheme, file):
    result = checked(scheme, "你好 20\n")
    assert (result.kind, result.file) == ("weighted", file)


@pytest.mark.parametrize(("line", "warning"), [("你好 :x", "not a number"), ("你 @a 好", "cannot hold spaces")])
def test_extras_that_would_go_wrong(line, warning):
    assert warning in checked("cjkchar", line).keywords[0].warnings[0]
