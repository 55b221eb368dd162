"""The Compare tab: one line under every scheme."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .. import SCHEME_NAMES, InputError, Tokenizer, limits
from ..api.catalog import SchemeInfo, scheme_info
from ..api.tokenizer import Load
from ..messages import message
from ..results import Encoding, Problem
from . import background
from .examples import EXAMPLES, OPENING_TEXT
from .html import render, shown_or_error
from .visit import Action, Download, Visit
from .workspace import Card

TOKENS_SHOWN = 200


@dataclass
class Row:
    card: Card
    info: SchemeInfo
    aside: str | None = None  # why it is not one of the model's rows
    folded: bool = False
    loading: bool = False
    error: str | None = None
    tokenizer: Tokenizer | None = None
    result: Encoding | None = None
    load: Load | None = None  # only where the toolkit's loader has trouble with the vocab

    @property
    def level(self) -> str:
        """Good only if the toolkit loads the files and nothing of the text is lost."""
        if self.result is None:
            return "info"
        if self.result.approximate and self.result.outcome == "ok":
            return "info"
        if self.result.ids is None or (self.load and self.load.verdict == "fails"):
            return "bad"
        if self.load or self.result.outcome != "ok" or self.removes_text:
            return "warn"
        return "info" if self.loading else "good"

    @property
    def removes_text(self) -> bool:
        return self.result is not None and any(note.kind == "removed" for note in self.result.notes)

    @property
    def key(self) -> str:
        return f"{self.card.name}/{self.info.name}"

    @property
    def unknowns(self) -> int:
        return sum(token.status == "oov" for token in self.result.tokens) if self.result else 0

    @property
    def token_line(self) -> str:
        return " ".join([token.text for token in self.result.tokens]) if self.result else ""

    @property
    def id_line(self) -> str:
        """The ids by sentence; for a line that is dropped, those that it would have had."""
        if self.result is None:
            return ""
        ids: Sequence[object] | None = self.result.ids
        if ids is None:
            ids = ["?" if token.id is None else token.id for token in self.result.tokens]
        sentences: Sequence[Sequence[object]] = self.result.sentences or (ids,)
        return " / ".join(" ".join(map(str, sentence)) for sentence in sentences)

    @property
    def distinct_problems(self) -> list[Problem]:
        first: dict[str, Problem] = {}
        for problem in self.result.problems if self.result else ():
            first.setdefault(problem.message, problem)
        return [*first.values()]

    @property
    def brief(self) -> str:
        if self.load:
            return "the vocab does not load" if self.load.verdict == "fails" else "the vocab is misread"
        if self.result and self.result.approximate:
            return "approximate"
        if self.result is None or self.result.detokenized is None:
            return "no output"
        if self.result.outcome == "skipped" or self.removes_text:
            return "text left out"
        if self.info.spells_sounds:
            return "read as sounds"
        return "same text" if self.result.detokenized == self.result.text else "text differs"


class Group(NamedTuple):
    card: Card
    rows: list[Row]
    remark: str | None


def view(visit: Visit) -> str:
    examples = () if visit.workspace.uploads else EXAMPLES  # they teach about the samples
    results = shown_or_error(_results, visit)
    return render("compare_tab.html", visit=visit, opening=OPENING_TEXT, examples=examples, results=results)


def _results(visit: Visit) -> str:
    text = visit.get("text", OPENING_TEXT)
    limits.check_text(text)
    groups = [_group(visit, card) for card in visit.cards]
    rows = [row for group in groups for row in group.rows if not row.folded]
    for row in rows:
        _fill(row, visit, text)
    for row in rows:  # last, since it may start a thread that would slow the encoding
        _add_load(row)
    lessons = {each.scheme: each.lesson for each in EXAMPLES if each.text == text and not visit.workspace.uploads}
    return render("compare.html", text=text, groups=groups, visit=visit, lessons=lessons, shown=TOKENS_SHOWN)


def _group(visit: Visit, card: Card) -> Group:
    """The model's own rows, and after them the other schemes, which are folded until they are asked for."""
    if not card.uploads:
        return Group(card, [Row(card, scheme_info(name)) for name in SCHEME_NAMES], None)
    model, remark = visit.model(card), None
    try:
        own = model.schemes()
    except InputError as error:
        own, remark = [], error.message
    if not (remark or own):
        remark = message("page-no-fit", "No scheme fits these files yet. A vocab of phones needs its lexicon.")
    elif len(own) > 1 and not model.is_known:
        remark = message(
            "page-guesses", "These rows are guesses, because the files name no toolkit. Choose yours above."
        )
    others = [
        Row(card, scheme_info(name), reason, folded=not visit.choice(f"unfolded/{name}", card))
        for name, _, reason in card.model.ranking()
        if name not in own
    ]
    return Group(card, [*(Row(card, scheme_info(name)) for name in own), *others], remark)


def _fill(row: Row, visit: Visit, text: str) -> None:
    try:
        row.tokenizer = visit.tokenizer(row.card, row.info.name)
        row.loading = not background.scheme_is_ready(row.info.name)
        row.result = None if row.loading else row.tokenizer.encode(text)
    except InputError as error:
        row.error = error.message


def _add_load(row: Row) -> None:
    if row.tokenizer and row.result:
        is_ready, load = background.predicted_load(row.card, row.tokenizer)
        row.loading, row.load = not is_ready, load if load and load.verdict != "ok" else None


def _download(visit: Visit, _: str) -> Download:
    lines = []
    for row in (row for card in visit.cards for row in _group(visit, card).rows if not row.folded):
        try:
            result = visit.tokenizer(row.card, row.info.name).encode(visit.get("text", OPENING_TEXT))
            lines.append(json.dumps(result.as_json(), ensure_ascii=False) + "\n")
        except InputError as error:
            visit.tell("download-results", [*visit.notices("download-results"), error.message])
    return Download("results.jsonl", "".join(lines))


ACTIONS: dict[str, Action] = {"download-results": _download}
