"""No state, file or action leaves a visitor without a page."""

import json
import re
from html import unescape
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.web.visitor import MODELS
from toolkit import limits
from toolkit.web import files_panel, page
from toolkit.web.workspace import Workspace


def some(model, names):
    return {name: MODELS[model][name] for name in names}


def assert_every_tab_is_drawn(visitor):
    for tab in page.TABS:
        visitor.state["tab"] = tab
        html = visitor.ask()
        assert "data-failure" not in html and "fault in vocabscope" not in html
        assert html.count('data-action="remove-file"') == len(visitor.store.get(visitor.state["ticket"]).uploads)


def test_a_config_alone_says_what_is_missing(visitor):
    assert "This model needs vocab.json" in visitor.drop(some("wav2vec2", ["config.json"]))
    assert "This model needs" not in visitor.drop(some("wav2vec2", ["vocab.json"]))


@pytest.mark.parametrize("folder", ["", "model/"])
@pytest.mark.parametrize("model", MODELS)
def test_every_subset_of_a_models_files(visitor, model, folder):
    for size in (1, 2, 3):
        for names in combinations(MODELS[model], size):
            visitor.ask("start-again")
            visitor.state["text"] = "A B"
            visitor.drop(some(model, names), folder)
            assert_every_tab_is_drawn(visitor)


def broken(*arguments):
    raise ZeroDivisionError("what a visitor typed")


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (files_panel, "disagreement"),
        (files_panel, "_drawn"),
        (files_panel, "view"),
        (page.compare_tab, "link_to"),
        (page.corpus_tab, "keep_alive"),
        (Workspace, "holding"),
    ],
)
def test_a_fault_of_ours_is_named_and_has_a_way_out(visitor, monkeypatch, capsys, owner, name):
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, broken)
        html = visitor.drop(MODELS["bpe"])
    assert "a fault in vocabscope (ZeroDivisionError)" in html
    assert re.search('data-action="(start-again|remove-file)"', html) or not visitor.state.get("ticket")
    assert "in broken" in capsys.readouterr().err
    assert "No model yet" in visitor.ask("start-again")
    assert visitor.state == {}


def test_an_action_that_fails_says_so_wherever_it_was(visitor):
    assert "another version" in visitor.ask("no-such-action")
    visitor.state = {"text": "a"}
    assert "JSONDecodeError" in visitor.ask("add-files", "[")


@pytest.mark.parametrize("value", ["\ud800", "9" * 5_000, "\0", "-1", "x/y"], ids=range(5))
def test_a_damaged_state_or_link(visitor, value):
    for tab in page.TABS:
        visitor.state = {"tab": tab, "text": "a"}
        keys = [*re.findall(r'data-key="(.*?)"', visitor.ask()), "line", "width", "corpus", "hub-failure", "hub-fetch"]
        visitor.state = dict.fromkeys([*map(unescape, keys), "notice:a/failed"], value) | {"tab": tab}
        assert 'data-action="start-again"' in visitor.ask()
    assert "No model yet" in visitor.ask("start-again")
    assert "fault in" not in visitor.ask("open-link", f"text={value}&rows=bpe,{value}&set=bpe/{value}={value}&set=")


def test_a_report_has_a_limit_and_says_where_it_ends(visitor, monkeypatch):
    visitor.drop(MODELS["wav2vec2"])
    visitor.state["text"] = "\n".join(["A B " * 100] * 200)
    monkeypatch.setattr(limits, "PAGE_REPORT_BYTES", 100_000)
    monkeypatch.setattr(limits, "PAGE_RESULTS_BYTES", 100_000)
    html, report = visitor.ask("report-compare"), visitor.download["text"]
    assert len(report.encode()) < 130_000
    for place in (html, report):
        assert f"at line {report.count('<h2 dir') + 1} of 200" in place
    assert "over the limit" in visitor.ask("download-results")
    assert visitor.download is None


@pytest.mark.parametrize("stored", ["5", '"text"', "[1]", "{", '{"text": 5, "tab": null}'])
def test_a_damaged_storage_in_the_browser(visit, address, stored):
    with visit(address) as tab:
        tab.add_init_script(f"sessionStorage.setItem('vocabscope', {json.dumps(stored)})")
        tab.reload()
        tab.get_by_role("tab", name="Decode").click()
        expect(tab.locator("#tab-decode")).to_be_visible()


def test_starting_again_needs_no_answer_from_the_server(visit, address):
    with visit(address) as tab:
        tab.route("**/component_server/**", lambda r: r.abort() if "fatal" in r.request.post_data else r.continue_())
        tab.fill("#text textarea", "fatal")
        tab.reload()
        tab.click("#start-again")
        expect(tab.locator("#results [data-status]").first).to_be_visible()
