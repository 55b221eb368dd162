import hashlib
import re
import subprocess
import sys

import pytest

from toolkit import InputError, Tokenizer, __version__, html_report, measure_coverage, open_model

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def vocab(write):
    return write("<blk> 0\n你 1\n开 2\n<script> 3\n", "<b>.txt")


@pytest.mark.parametrize("verb", ["encode", "check", "coverage"])
def test_a_report_stands_alone(cli, write, vocab, tmp_path, verb):
    corpus, model = write(f"你開\n開{MARKUP}\n", "corpus.txt"), ["--vocab", vocab, "--scheme=cjkchar"]
    arguments = {
        "encode": [f"你開{MARKUP}", *model],
        "check": [vocab],
        "coverage": [corpus, "--jobs=1", "--layout=plain", *model],
    }[verb]
    assert cli(verb, *arguments, "--report", tmp_path / "out.html") == cli(verb, *arguments)
    page = (tmp_path / "out.html").read_text("utf-8")
    assert not re.search(r"<(script|button|select|input|link|img)\b|https?://|url\(|@import|<b>\.txt", page)
    for fact in (__version__, "&lt;script&gt;", "&lt;b&gt;.txt", hashlib.sha256(vocab.read_bytes()).hexdigest()):
        assert fact in page
    assert (hashlib.sha256(corpus.read_bytes()).hexdigest() in page) == (verb == "coverage")


@pytest.mark.parametrize("verb", ["encode", "check", "coverage"])
def test_a_report_never_replaces_an_input(cli, vocab, verb):
    before = vocab.read_bytes()
    assert cli(verb, vocab, "--vocab", vocab, "--report", vocab).status == 2
    assert vocab.read_bytes() == before


def test_the_command_does_not_import_gradio(write, tmp_path):
    code = "import sys; from toolkit.cli import main; sys.exit(main(sys.argv[1:]) or 'gradio' in sys.modules)"
    arguments = ["coverage", write("你好\n"), "--scheme=cjkchar", "--jobs=1", "--report", tmp_path / "out.html"]
    subprocess.run([sys.executable, "-c", code, *arguments], check=True, capture_output=True)


def test_in_python(write, vocab):
    tokenizer = Tokenizer("cjkchar", open_model(vocab), language="zh")
    assert "<code>1 2</code>" in html_report([tokenizer], lines=["你开"])
    assert "size-mismatch" in html_report(open_model(vocab), model_size=99)
    report = measure_coverage(write("你開\n", "corpus.txt"), [tokenizer])
    assert "Its hash is not known." in html_report(report)
    assert report.as_json()[0]["lines_affected"] == 1
    with pytest.raises(InputError):
        html_report([tokenizer])
