"""The Corpus tab's example, through the page's one function."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from toolkit.web import corpus_run
from toolkit.web.page import answer
from toolkit.web.store import Store

STORE = Store()


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADIO_TEMP_DIR", str(tmp_path))
    monkeypatch.setattr(corpus_run, "workers", ThreadPoolExecutor)  # starting processes is most of a small run
    return {"tab": "corpus"}


def shown(state, action=None, value=""):
    """The page, once the action's run has ended."""
    while True:
        reply = answer(STORE, json.dumps({"state": state, "action": action, "value": value}))
        state |= reply["changes"]
        if "<progress" not in reply["html"]:
            return reply["html"]
        action = None
        time.sleep(0.05)


def test_the_example_loses_a_third_of_its_lines_and_most_can_be_mended(state):
    assert "A corpus that loses a third of its lines" in shown(state)
    html = shown(state, "example-corpus")
    assert "10 of these 30" in html
    assert "<strong>10</strong> (33.33%)" in html
    assert "Converting Han variants recovers <strong>3 lines</strong>. 1 more line needs it" in html
    state["step"] = "mend"
    shown(state, "mend")
    report = corpus_run.named(state["run/mend"]).result.report
    assert (report.lines_fixed, report.lines_rejected) == (9, 1)


def test_an_uploaded_corpus_gets_no_example_and_no_line_is_promised_falsely(state, tmp_path):
    (corpus := tmp_path / "mine.txt").write_text("謝謝，再見\n", encoding="utf-8")
    state["samples:corpus/cjkchar"] = "true"
    assert 'id="examples"' not in shown(state, "use-corpus", str(corpus))
    assert "Converting Han variants helps 1 line, but is not enough by itself." in shown(state, "measure")


def test_a_result_that_has_expired_is_not_shown(state):
    shown(state, "example-corpus")
    corpus_run.discard(state["run/measure"])
    html = shown(state)
    assert "The result is no longer on the server" in html
    assert "33.33%" not in html
