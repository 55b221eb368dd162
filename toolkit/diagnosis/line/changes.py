"""Text that a scheme rewrote or removed without any unknown."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ...characters import describe, is_hard_to_see, is_invisible
from ...messages import message, quote
from ...pipeline.aligned import Aligned
from ...pipeline.parts.explainer import Explainer
from ...pipeline.scheme import Run, Scheme
from ...results import Note


class _Change(NamedTuple):
    start: int
    end: int
    result: str


def change_notes(scheme: Scheme, run: Run) -> Iterator[Note]:
    if any(token.origin == "refused" for token in run.lost):
        return
    text, read = run.text, scheme.part(Explainer).as_read(run.text)
    if read.text == text:
        return
    lost = {at for token in run.lost if token.span for at in range(*token.span)}
    changes = [change for change in _changes(text, read) if change.start not in lost]
    recased = {
        c
        for c in changes
        if text[c.start : c.end].casefold() == c.result.casefold() and len(c.result) == c.end - c.start
    }
    if recased:
        start, end = min(recased).start, max(recased).end
        if min(recased).result.isupper():
            said = message("note-capitals", "Letters are turned into capitals.")
        else:
            said = message("note-small-letters", "Letters are turned into small letters.")
        yield Note(text[start:end], (start, end), "rewritten", said)
    for start, end, result in _merged(change for change in changes if change not in recased):
        source = text[start:end]
        name = f"{quote(source)} ({describe(source)})" if _is_unclear(source) else quote(source)
        if form := _normal_form(source, result, scheme):
            said = message(
                "note-normalized",
                "{text} is read as {result!q}, because the text is normalized to the Unicode form {form}.",
                text=name,
                result=result,
                form=form,
            )
        elif result.strip():
            said = message("note-read-as", "{text} is read as {result!q}.", text=name, result=result)
        elif result:
            said = message("note-becomes-space", "{text} becomes a space.", text=name)
        else:
            said = message("note-removed", "{text} is removed.", text=name)
        yield Note(source, (start, end), "rewritten" if result.strip() else "removed", said)


def _normal_form(source: str, result: str, scheme: Scheme) -> str | None:
    """A toolkit's own table of replacements can give what NFKC would. So NFKC is named only inside a library."""
    if not result.strip() or source.lower() == result.lower():
        return None
    if unicodedata.normalize("NFC", source).lower() == result.lower():
        return "NFC"
    is_left_to_library = scheme.rewrite(Aligned.of(source)).text.lower() == source.lower()
    return "NFKC" if is_left_to_library and unicodedata.normalize("NFKC", source).lower() == result.lower() else None


def _is_unclear(text: str) -> bool:
    return len(text) == 1 and (
        is_invisible(text) or is_hard_to_see(text) or not unicodedata.is_normalized("NFKC", text)
    )


def _changes(text: str, read: Aligned) -> Iterator[_Change]:
    by_span = groupby(read.chars(), lambda char_and_span: char_and_span[1])
    results = [(start, end, "".join([char for char, _ in chars])) for (start, end), chars in by_span]
    kept = {at for start, end, _ in results for at in range(start, end)}
    removed = [(at, at + 1, "") for at in range(len(text)) if at not in kept]
    for start, end, result in sorted(results + removed):
        source = text[start:end]
        if source != result and source.strip(" ") and not (source.isspace() and result.isspace()):
            yield _Change(start, end, result)


def _merged(changes: Iterator[_Change]) -> list[_Change]:
    merged: list[_Change] = []
    for change in changes:
        last = merged[-1] if merged else None
        if last and change.start <= last.end and bool(last.result.strip()) == bool(change.result.strip()):
            merged[-1] = _Change(last.start, max(last.end, change.end), last.result + change.result)
        else:
            merged.append(change)
    return merged
