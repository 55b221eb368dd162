"""What a link keeps, and what it does to the work of whoever opens it."""

import json

import pytest

from toolkit.files.model.bundle import Bundle
from toolkit.models.opening import Member
from toolkit.web import compare_rows, hub_fetch, links, page
from toolkit.web.store import Store
from toolkit.web.uploads import Upload
from toolkit.web.visit import Visit

FIRST, SECOND = "<blk> 0\n你 1\n好 2\n", "<blk> 0\n好 1\n你 2\n"


class Visitor:
    def __init__(self, **state):
        self.store, self.state = Store(), state

    @property
    def visit(self):
        return Visit(self.store, self.state)

    def ask(self, action=None, value=""):
        reply = page.answer(self.store, json.dumps({"state": self.state, "action": action, "value": value}))
        self.state = {key: value for key, value in (self.state | reply["changes"]).items() if value is not None}
        assert "a fault in vocabscope" not in reply["html"]
        return reply["html"]

    def drop(self, vocab, name="tokens.txt"):
        visit = self.visit
        visit.keep(visit.workspace.adding([Upload(Member.of_bytes(name, vocab.encode()))]))
        self.state = visit.state
        return self.ask()

    def choose(self, **choices):
        self.state |= {self.visit.key(name): value for name, value in choices.items()}

    def open(self, link):
        html = self.ask("open-link", link)
        while self.state.get("hub-fetch"):
            html = self.ask()
        return html

    def rows(self):
        visit = self.visit
        line = visit.get("text").split("\n")[int(visit.get("line", "0"))]
        rows = [(card, row.info.name) for card in visit.cards for row in compare_rows.group_of(visit, card).rows]
        tokenizers = [visit.tokenizer(*row) for row in rows]
        return [(each.scheme.name, each.encode(line).ids, each.basis.kind, each.text_language) for each in tokenizers]


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    repositories = {"hf:org/first": FIRST, "hf:org/second": SECOND}

    def fetch(location, *_):
        if location not in repositories:
            raise hub_fetch.InputError("There is no such model.")
        return Bundle(location.partition("/")[2], [Member.of_bytes("tokens.txt", repositories[location].encode())], [])

    monkeypatch.setattr(hub_fetch, "fetch_bundle", fetch)
    return repositories


def test_a_link_keeps_the_line_and_each_models_choices():
    sender, receiver = Visitor(), Visitor()
    sender.open("model=hf:org/first&model2=org/second")
    sender.state |= {"text": "好\n你好?", "line": "1", "text-language": "de"}
    sender.choose(scheme="firered", **{"row/firered/replace-punc": "false"})
    assert "link-differs" not in receiver.open(links.link_to(sender.visit))
    assert receiver.rows() == sender.rows()
    assert {kind for *_, kind, _ in receiver.rows()} == {"guess", "chosen"}
    assert receiver.visit.choice("scheme") == "firered"
    assert receiver.visit.settings(receiver.visit.card, "firered") == {"replace-punc": "false"}


def test_own_work_is_set_aside_and_comes_back_whole():
    receiver = Visitor(text="你好", tab="vocab")
    receiver.drop(SECOND)
    receiver.state["text-language"] = "zh"
    receiver.choose(scheme="wenet")
    before = dict(receiver.state)
    assert "leave-link" in receiver.open("text=HELLO&rows=bpe")
    assert [row[:3] for row in receiver.rows()] == [("bpe", [129, 71, 19], "sample")]
    receiver.open("text=你&model=hf:org/first")
    receiver.ask("leave-link")
    assert receiver.state["text"] == "HELLO"
    assert "leave-link" not in receiver.ask("leave-link")
    assert receiver.state == before
    assert receiver.rows() == [("wenet", [2, 1], "chosen", "zh")]


def test_a_link_names_an_uploaded_model_and_waits_for_the_same_files():
    sender, receiver = Visitor(text="你好"), Visitor()
    sender.drop(FIRST, "<b>.txt")
    sender.choose(scheme="wenet")
    receiver.drop(SECOND, "<b>.txt")
    link, notice = links.link_to(sender.visit), "made with the model &lt;b&gt;.txt, which is not here"
    assert notice in receiver.open(link)
    assert [kind for *_, kind, _ in receiver.rows()] == ["sample"]
    assert notice not in receiver.drop(FIRST)
    assert receiver.rows() == sender.rows()
    assert notice not in sender.open(link)
    assert receiver.rows() == sender.rows()


def test_a_link_says_what_could_not_be_had_as_it_was(hub):
    sender = Visitor()
    sender.open("model=hf:org/first")
    link = links.link_to(sender.visit)
    hub["hf:org/first"] = SECOND
    assert "other files than hf:org/first has now" in Visitor().open(link)
    del hub["hf:org/first"]
    assert "the model hf:org/first, which is not here" in Visitor().open(link)
    assert "schemes of the link: theirs." in Visitor().open("rows=bpe,theirs")


# The first release made the first two links, and gave these ids. The third has the form that its manual shows.
@pytest.mark.parametrize(
    ("link", "ids"),
    [
        (
            "text=%E5%8F%B0%E7%81%AF%20ON%3F%0AA%26B%20%231%2B2&rows=cjkchar%2Bbpe,firered&set=firered/replace-punc%3Dfalse",
            {"cjkchar+bpe": None, "firered": [3639, 1507, 126, 2]},
        ),
        (
            "text=Hello&rows=bpe,wav2vec2&set=wav2vec2/do-lower-case%3Dtrue",
            {"bpe": None, "wav2vec2": [12, 9, 16, 16, 19]},
        ),
        ("text=你好&rows=cjkchar,wenet&model=hf:org/second", {"cjkchar": [2, 1], "wenet": [2, 1]}),
    ],
)
def test_a_released_link_opens_whole(link, ids):
    receiver = Visitor()
    receiver.drop(FIRST)
    assert "link-differs" not in receiver.open(link)
    assert {name: found for name, found, *_ in receiver.rows()} == ids
