"""The Compare tab: one line under every scheme."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from .. import limits
from ..diagnosis.fit import rank_schemes
from ..diagnosis.loaders import Load, loader_of, predict_load
from ..errors import InputError
from ..results import Encoding, Problem
from ..schemes import SCHEMES
from ..schemes.base import Scheme
from ..schemes.parts import Decoder
from ..schemes.phonemes import PHONEME_VOICE, takes_phonemes
from ..tokenizer import scheme_of
from . import background
from .examples import EXAMPLES, OPENING_TEXT
from .html import render, shown_or_error
from .visit import Action, Download, Visit

TOKENS_SHOWN = 200


@dataclass
class Row:
    kind: type[Scheme]
    misfit: str | None = None  # why the scheme does not fit the upload
    folded: bool = False
    loading: bool = False
    error: str | None = None
    scheme: Scheme | None = None
    result: Encoding | None = None
    load: Load | None = None  # only where the toolkit's loader has trouble with the vocab

    @property
    def level(self) -> str:
        """Good only if the toolkit loads the files and nothing of the text is lost."""
        if self.result is None:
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
    def spells_sounds(self) -> bool:
        return (self.kind.declared(Decoder) or Decoder).spells_sounds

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
        if self.result is None or self.result.detokenized is None:
            return "no output"
        if self.result.outcome == "skipped" or self.removes_text:
            return "text left out"
        if self.spells_sounds:
            return "read as sounds"
        return "same text" if self.result.detokenized == self.result.text else "text differs"


def view(visit: Visit) -> str:
    examples = () if visit.workspace.uploads else EXAMPLES  # they teach about the samples
    results = shown_or_error(_results, visit)
    return render("compare_tab.html", visit=visit, opening=OPENING_TEXT, examples=examples, results=results)


def _results(visit: Visit) -> str:
    text = visit.get("text", OPENING_TEXT)
    limits.check_text(text)
    rows = _rows(visit)
    for row in rows:
        if not row.folded:
            _fill(row, visit, text)
    for row in rows:  # last, since it may start a thread that would slow the encoding
        _add_load_verdict(row)
    lessons = {example.scheme: example.lesson for example in EXAMPLES if example.text == text and visit.uses_samples}
    vocab = visit.files().vocab
    phonemes = rows[0].misfit and vocab and takes_phonemes(vocab) and PHONEME_VOICE
    return render(
        "compare.html", phonemes=phonemes, text=text, rows=rows, visit=visit, lessons=lessons, shown=TOKENS_SHOWN
    )


def _rows(visit: Visit) -> list[Row]:
    """Best fit first. A row that was given another vocab stays in its place, and opens."""
    if visit.uses_samples:
        return [Row(kind) for kind in SCHEMES.values()]
    rows = []
    for fit in rank_schemes(visit.files()):
        name = fit.scheme.name
        own_vocab = visit.files(name) is not visit.files()
        folded = not (fit.fits or own_vocab or visit.choice(f"unfolded/{name}"))
        rows.append(Row(SCHEMES[name], None if fit.fits or own_vocab else fit.reason, folded))
    return rows


def _fill(row: Row, visit: Visit, text: str) -> None:
    try:
        tokenizer = visit.tokenizer(row.kind.name)
        row.scheme = scheme_of(tokenizer)
        row.loading = not background.scheme_is_ready(row.kind.name)
        row.result = None if row.loading else tokenizer.encode(text)
    except InputError as error:
        row.error = str(error)


def _add_load_verdict(row: Row) -> None:
    if row.scheme is None or row.scheme.uses_samples or (loader := loader_of(row.kind)) is None:
        return
    if not background.verdict_is_ready(row.scheme.vocab, loader):
        row.loading = True
    elif (load := predict_load(row.scheme.vocab, loader)).verdict != "ok":
        row.load = load


def _download(visit: Visit, _: str) -> Download:
    shown = (visit.tokenizer(row.kind.name) for row in _rows(visit) if not row.folded)
    text = visit.get("text", OPENING_TEXT)
    results = (tokenizer.encode(text) for tokenizer in shown if not scheme_of(tokenizer).obstacle())
    return Download("results.jsonl", "".join(json.dumps(r.as_json(), ensure_ascii=False) + "\n" for r in results))


ACTIONS: dict[str, Action] = {"download-results": _download}
