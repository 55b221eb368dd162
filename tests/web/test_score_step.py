import json
import re
import shlex
import time

import pytest
from playwright.sync_api import expect

from tests.web.actions import download, drop_corpus, open_tab
from tests.web.visitor import MODELS

REFERENCES = "utt_0 Good day, my <b>friend.\nutt_1 We sold three boats.\nutt_2 It is cold in Malmö.\n"
HYPOTHESES = "utt_2 IT IS GOLD IN MALMO\nutt_0 GOOD DAY MY <B>FRIEND\nutt_1 WE SOLD 3 BOATS\n"


def scored(visitor, action="score"):
    visitor.state |= {"tab": "corpus", "step": "score"}
    visitor.ask(action)
    while "data-loading" in visitor.html:
        time.sleep(0.02)
        visitor.ask()
    return visitor.html


def test_two_transcript_files_give_the_score(page, write):
    drop_corpus(page, write(REFERENCES, "ref.txt"))
    page.click("#step-score")
    page.set_input_files("#hypotheses input[type=file]", write(HYPOTHESES, "hyp.txt"))
    expect(page.locator("#hypotheses-reading")).to_contain_text("hyp.txt")
    page.click("#score")
    expect(page.locator("#score-steps .rate")).to_have_text(["100.0%", "46.2%", "23.1%", "15.4%"])
    expect(page.locator("#score-confusions code")).to_have_text(["cold", "gold", "malmö", "malmo"])
    expect(page.locator("#score-lines del")).to_have_text(["cold", "malmö"])
    assert "15.4% once formatting is ignored" in download(page, "#report-score")
    page.click("#score-lines button")
    expect(page.locator("#text textarea")).to_have_value("It is cold in Malmö.")


def test_two_files_that_are_dropped_together_are_told_apart(page, write):
    open_tab(page, "Corpus")
    page.click("#step-score")
    page.set_input_files("#corpus input[type=file]", [write(HYPOTHESES, "hyp.txt"), write(REFERENCES, "ref.txt")])
    expect(page.locator("#hypotheses-reading")).to_contain_text("hyp.txt")
    page.click("#score")
    expect(page.locator("#score-verdict")).to_contain_text("15.4%")
    assert page.locator("#corpus-buttons .command").get_attribute("data-copy") == "vocabscope score ref.txt hyp.txt"


def test_only_the_references_of_two_files_go_on_to_be_mended(visitor, write):
    visitor.drop(MODELS["wav2vec2"], "model/")
    files = {"hyp.txt": HYPOTHESES.encode(), "ref.txt": REFERENCES.encode()}
    listing = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    visitor.ask("use-corpus-files", str(write(listing + b"\n" + b"".join(files.values()), "bundle")))
    assert 'data-action="after-score"' in scored(visitor)
    assert "<code>ref.txt</code> is read as" in visitor.ask("after-score", "fix")
    assert "15.4%" in scored(visitor)


@pytest.mark.parametrize("model", [None, *MODELS])
def test_the_copied_command_gives_what_is_on_screen(visitor, write, cli, monkeypatch, tmp_path, model):
    if model:
        visitor.drop(MODELS[model], "model/")
    monkeypatch.chdir(visitor.last_drop if model else tmp_path)
    for action, name, text in (("use-corpus", "ref.txt", REFERENCES), ("use-hypotheses", "hyp.txt", HYPOTHESES)):
        (path := tmp_path.cwd() / name).write_text(text)
        visitor.ask(action, str(path))
    html = scored(visitor)
    assert "<b>friend" not in html
    (result,) = cli(*shlex.split(re.search('data-copy="vocabscope (score[^"]*)', html)[1]), "--json").json
    assert re.findall(r'rate">([\d.]+%)', html)[:4] == [f"{step['rate']:.1%}" for step in result["steps"]]
    assert json.loads(next(tmp_path.rglob("score.json")).read_text()) == result
    assert (result["unwritable"] is None) == (model in (None, "mms", "voice"))


def test_a_new_choice_makes_the_result_stale_and_an_error_is_shown(visitor, write):
    visitor.ask("use-corpus", str(write(REFERENCES, "ref.txt")))
    assert "There are no hypotheses" in scored(visitor)
    visitor.ask("use-hypotheses", str(write(HYPOTHESES, "hyp.txt")))
    assert "15.4%" in scored(visitor)
    assert "no longer holds" in visitor.set("hypotheses/by-position", "true")


def test_the_example_leads_on_to_mending_the_same_column(visitor):
    html = scored(visitor, "example-score")
    assert 'data-cause="accent"' in html
    visitor.ask("after-score", "fix")
    chosen = {key.partition(":")[2]: value for key, value in visitor.state.items() if ":" in key}
    assert (visitor.state["step"], chosen["read/column"], chosen["rejects"]) == ("mend", "text", "false")
    assert (chosen["fix/accent"], chosen["fix/punctuation"]) == ("true", "false")
