"""Each lesson of the Vocab, Keywords and Decode tabs is true of what the page then shows."""

import json
import re
from html import unescape

import pytest

from toolkit.web.page import answer
from toolkit.web.store import Store
from toolkit.web.stories import STORIES


class Page:
    def __init__(self, **state):
        self.store, self.state = Store(), state
        self.ask()

    def ask(self, action=None, value="", changes=()):
        self.state.update(changes)
        reply = answer(self.store, json.dumps({"state": self.state, "action": action, "value": value}))
        self.state = {key: value for key, value in (self.state | reply["changes"]).items() if value is not None}
        self.html = reply["html"]
        self.text = " ".join(unescape(re.sub("<[^>]*>", " ", self.html)).split())
        return self


def opened(name):
    return Page(tab=STORIES[name].tab).ask("story", name)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("duplicate", "sherpa-python ✕ fails Line 10. The loader stops. “灯” is listed twice."),
        ("windows", "sherpa-cpp ! misreads Line 1. It reads “<U+FEFF><blk>” with id 0"),
        ("wake-word", "✓ usable 曾小贤 @曾小贤 c éng x iǎo x ián"),
        ("hotword", "sherpa-onnx leaves out “倫” and boosts “周杰”."),
        ("ctc", "cjkchar+bpe 谢谢你 Copy"),
        ("wrong-vocab", "cjkchar 邬邬暇 Copy"),
    ],
)
def test_an_example_shows_what_its_lesson_says(name, shown):
    assert f'<button class="pill" data-action="story" value="{name}">' in Page(tab=STORIES[name].tab).html
    page = opened(name)
    assert STORIES[name].lesson in page.text
    assert shown in page.text


def test_choosing_the_right_reading_ends_the_lesson():
    page = opened("wake-word")
    page.ask(changes={unescape(re.search('data-key="(list:reading/[^"]*)"', page.html)[1]): "zēng"})
    assert "z ēng x iǎo x ián" in page.text
    assert 'id="lesson"' not in page.html


def test_editing_the_ids_ends_the_lesson():
    assert 'id="lesson"' not in opened("ctc").ask(changes={"ids": "4034"}).html


def test_an_example_model_is_replaced_by_the_next_and_can_be_removed():
    page = opened("duplicate").ask("story", "windows")
    (card,) = page.store.get(page.state["ticket"]).cards
    assert card.name == "example-windows"
    page.ask("remove-model", card.id)
    assert "This is a sample." in page.text
    assert 'id="lesson"' not in page.html


def test_an_example_on_the_samples_takes_the_example_model_away():
    assert "谢谢你 Copy" in opened("duplicate").ask("story", "ctc", {"tab": "decode"}).text


def test_an_example_never_replaces_a_visitors_own_files():
    page = opened("duplicate").ask("story", "windows", {"story-file": "another"})
    assert 'id="examples"' not in page.html
    assert "is listed twice" in page.text
