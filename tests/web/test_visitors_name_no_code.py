"""The page offers the functions that it was started with, and imports nothing that a visitor names."""

import json
import sys

import gradio as gr
import pytest
from playwright.sync_api import expect

from benchmarks.harness import serving
from tests.common import ROOT
from tests.web.actions import drop_corpus, ids, measure, type_text, upload
from toolkit import InputError, Tokenizer, build_vocab, open_model
from toolkit.web import api, page
from toolkit.web.store import Store
from toolkit.web.workspace import SAMPLES


@pytest.fixture(params=["{folder}/marker.py:tokenize", "marker.py:tokenize", "marker:tokenize"])
def name(request, tmp_path, write, monkeypatch, cli):
    """It names code that leaves a mark when it runs, as the command line shows at the end."""
    write(f"open({str(tmp_path / 'ran')!r}, 'w').close()\ntokenize = list\n", "marker.py")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield (name := request.param.format(folder=tmp_path))
    assert not (tmp_path / "ran").exists()
    cli("encode", "--scheme", name, "a")
    assert (tmp_path / "ran").exists()
    sys.modules.pop("marker", None)


def test_the_state_and_a_link_import_nothing(name):
    keys = ("scheme", "decode-scheme", "keywords-scheme", "build/scheme")
    state = {"text": "a", "ids": "1", **{f"{owner}{key}": name for key in keys for owner in ("", f"{SAMPLES.id}:")}}
    state |= {f"{SAMPLES.id}:{key}/{name}": "true" for key in ("show", "corpus")}
    link = {"action": "open-link", "value": f"text=a&rows=bpe,{name}&set={name}/on-unknown=unk"}
    for request in (*({"state": state | {"tab": tab}} for tab in page.TABS), {"state": {}, **link}):
        html = page.answer(Store(), json.dumps(request))["html"]
        assert f'data-scheme="{name}"' not in html
        assert "a fault in vocabscope" not in html


@pytest.mark.parametrize("endpoint", [api.encode, api.decode, api.keywords])
def test_the_http_api_imports_nothing(name, endpoint):
    with pytest.raises(gr.Error, match="There is no scheme"):
        api._refusing(endpoint)("1", name)


def test_a_models_files_import_nothing(name, write, tmp_path):
    build_vocab(write("你好\n", "corpus.txt"), tmp_path / "model", "cjkchar")
    note = tmp_path / "model/vocabscope-build.json"
    note.write_text(json.dumps(json.loads(note.read_text()) | {"scheme": name}))
    assert open_model(tmp_path / "model").identify().toolkit is None
    config = dict.fromkeys(("scheme", "tokenizer_class", "tokenizer", "text_cleaner", "target"), name)
    write(json.dumps(config), "model/config.json")
    assert name not in open_model(tmp_path / "model").identify().candidates


def test_a_string_in_python_imports_nothing(name):
    with pytest.raises(InputError):
        Tokenizer(name)


def test_a_served_function_has_a_row_and_measures_a_corpus(visit, write):
    name = str(write("def tokenize(text):\n    return list(text.replace(' ', '_'))", "mine.py")) + ":tokenize"
    with (
        serving([sys.executable, "-m", "toolkit", "serve", "--scheme", name], {}, ROOT) as address,
        visit(address) as tab,
    ):
        upload(tab, write("_ 0\na 1\nb 2\n"))
        type_text(tab, "ab a")
        expect(ids(tab, name)).to_have_text("1 2 0 1")
        drop_corpus(tab, write("ab\naB\n", "corpus.txt"))
        measure(tab)
        expect(tab.locator("#coverage-summary")).to_contain_text("mine.py:tokenize")
