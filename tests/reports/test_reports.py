import hashlib
import re
import subprocess
import sys

import pytest

from toolkit import (
    InputError,
    Tokenizer,
    __version__,
    build_vocab,
    check,
    check_keywords,
    diff,
    extend_vocab,
    fix_corpus,
    html_report,
    limits,
    measure_coverage,
    open_model,
)
from toolkit.reports import pages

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


def test_a_comparison_has_the_grid_and_opens_with_its_doubts(cli, vocab, tmp_path):
    model = open_model(vocab)
    rows = [Tokenizer("cjkchar", model, is_guess=True), Tokenizer("wenet", model), Tokenizer("bpe")]
    cli("encode", "你开", "--model", vocab, "--guess=cjkchar", "--scheme=wenet", "--report", tmp_path / "out.html")
    in_python, on_page = html_report(rows, lines=["你开"]), pages.of_texts(rows, ["你开"], []).page
    assert in_python == on_page
    assert "<b>bpe</b><br>These are samples" in in_python.partition("<h2")[0]
    for report in (in_python, (tmp_path / "out.html").read_text("utf-8")):
        assert "<b>&lt;b&gt;.txt · cjkchar</b><br>The scheme is a guess" in report.partition("<h2")[0]
        assert re.findall(r'class="source"[^>]*>(.)<', report) == ["你", "开"]


def test_lines_past_the_limit_keep_their_tokens_without_a_grid(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_REPORT_BYTES", 1)
    _, first, second, _ = html_report([Tokenizer("cjkchar")], lines=["你", "开"]).split("<h2")
    assert ['class="source"' in line for line in (first, second)] == [True, False]
    assert re.search('data-status="ok"[^>]*>开<', second)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Each kind of result, made from long and hostile text, with a fact that its drawing must show."""
    folder = tmp_path_factory.mktemp("notebook")
    han = [chr(0x4E00 + number) for number in range(3_000)]
    old, new, corpus = (folder / name for name in ("<b>.txt", "new.txt", "<b>corpus.txt"))
    old.write_text(f"<blk> 0\n你 1\n开 2\n{MARKUP} 3\n", "utf-8")
    new.write_text("".join(f"{text} {id}\n" for id, text in enumerate([MARKUP, *han])), "utf-8")
    corpus.write_text(f"你開\n你 {MARKUP}\n" + "".join(f"{char * 20}\n" for char in han), "utf-8")
    model = open_model(old)
    tokenizer, text = Tokenizer("cjkchar", model), f"你開{MARKUP}{''.join(han)}"
    return {
        "encode": (tokenizer.encode(text), 'data-status="ok" data-id="1">你<'),
        "decode": (tokenizer.decode("3 1 2 99 " * 500), "500 items are not in the vocab"),
        "model": (model, "&lt;b&gt;.txt"),
        "identity": (model.identify(), "The files name no toolkit"),
        "check": (check(model, 99), "size-mismatch"),
        "diff": (diff(model, open_model(new)), "<small>3 → 0</small>"),
        "keywords": (check_keywords(tokenizer, f"你开\n你{MARKUP}\n" + "開\n" * 2_000), "1 of 2,002 lines are usable"),
        "coverage": (measure_coverage(corpus, [tokenizer], layout="plain"), '<td class="number">3,002</td>'),
        "fix": (fix_corpus(corpus, folder / "fixed.txt", tokenizer, layout="plain"), '<td dir="auto">你开</td>'),
        "extend": (extend_vocab(corpus, folder / "extended", tokenizer, layout="plain"), "<code>一</code>"),
        "build": (build_vocab(corpus, folder / "built", "cjkchar", layout="plain"), "tokens.txt"),
    }


def test_results_draw_themselves_in_a_notebook(results):
    for name, (result, fact) in results.items():
        drawn = result._repr_html_()
        assert fact in drawn, name
        assert not re.search(r"<(script|button|select|input|link|img)\b|<b>(\.txt|corpus)", drawn), name
        assert len(drawn.encode()) < 60_000, name


def test_the_styles_of_a_notebook_stay_inside_the_result():
    css = re.search("<style>(.*)</style>", Tokenizer("cjkchar").encode("你")._repr_html_(), re.DOTALL)[1]
    rules = re.findall(r"([^{}]+)\{", re.sub(r"(?s)/\*.*?\*/|@property --vocabscope-.*?\}|\([^()]*\)", "", css))
    selectors = [selector.strip() for rule in rules for selector in rule.split(",")]
    assert {re.match(r"[.@]?[\w-]*", selector)[0] for selector in selectors} == {".vocabscope", "@media"}


def test_a_model_that_cannot_be_read_draws_the_reason(write, tmp_path):
    write("", "tokens.txt")
    assert re.search('role="alert">[^<]*tokens.txt', open_model(tmp_path)._repr_html_())


def test_drawing_imports_nothing_of_the_page():
    code = (
        "import sys, toolkit; result = toolkit.Tokenizer('cjkchar').encode('a'); assert 'jinja2' not in sys.modules;"
        "result._repr_html_(); assert not {'gradio', 'toolkit.web'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
