import subprocess
import sys

import pytest

from tests.common import SAMPLES
from toolkit.schemes import SCHEMES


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


def test_the_command_counts_what_it_writes(cli, write, tmp_path):
    done = cli("keywords", write("你好\n\n# no\n世界 :x\n"), "--scheme", "cjkchar", "--output", tmp_path / "out")
    assert (tmp_path / "out").read_text("utf-8") == "你 好\n"
    assert done.out.startswith("1 of 3 lines are usable")
    assert "Lines with a fault are left out. See lines 3, 4." in done.out


def test_only_text2token_may_replace_its_input(cli, write):
    source = write("你好\n")
    assert cli("keywords", source, "--scheme", "cjkchar", "--output", source).status == 2
    assert source.read_text("utf-8") == "你好\n"
    assert cli("text2token", *flags("cjkchar"), source, source).status == 0
    assert source.read_text("utf-8") == "你 好\n"


def test_no_command_replaces_the_vocab(cli, write):
    source, vocab = write("你\n", "list"), write("你 0\n", "tokens.txt")
    assert cli("keywords", source, "--scheme", "cjkchar", "--vocab", vocab, "--output", vocab).status == 2
    assert cli("text2token", source, vocab, "--tokens", vocab, "--tokens-type", "cjkchar").status == 2
    assert vocab.read_text("utf-8") == "你 0\n"


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_a_list_has_its_own_encoding(cli, write, encoding):
    command = ["keywords", write("你好\n".encode(encoding)), "--vocab", SAMPLES / "han-tokens.txt", "--json"]
    assert "--text-encoding" in cli(*command).err
    assert cli(*command, "--text-encoding", encoding).json[0]["output"] == "你 好"


def test_text2token_does_not_lose_a_line_in_place(cli, write):
    source = write("你好\n打開\n")
    done = cli("text2token", *flags("cjkchar"), source, source)
    assert (done.status, source.read_text("utf-8")) == (2, "你好\n打開\n")
    assert "line 2: dropped" in done.err


@pytest.mark.parametrize("text", ["打開\n", "\n", ""])
def test_a_list_with_no_usable_line_empties_no_file(cli, write, text):
    source, old = write(text, "list"), write("你 好\n", "old")
    done = cli("keywords", source, "--scheme", "cjkchar", "--output", old)
    assert (done.status, done.out[:4]) == (2, "0 of")
    assert cli("text2token", *flags("cjkchar"), source, old).status == 2
    assert old.read_text("utf-8") == "你 好\n"
