"""The page's templates, and the markup that only its script uses."""

import html
from collections.abc import Callable, Container, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import regex
from markupsafe import Markup

from ..characters import describe_some
from ..errors import InputError
from ..reports.grid import Cell, place
from ..reports.html import Templates, chip, prose, visible
from ..results import Token

Subject = TypeVar("Subject")

ENCODINGS = ("utf-8", "gb18030", "big5", "shift_jis", "euc_kr", "utf-16", "cp1252")

_COMPARED = regex.compile(r"<\w+>|\[\w+\]|\X")  # A stand-in such as <unk> is compared whole.
_MOST_REMEMBERED_CHIPS = 30
_LONGEST_COMPARED = 1_000  # The comparison takes quadratic time.


def chips(tokens: Sequence[Token]) -> Markup:
    """A row of tokens that the keyboard can reach."""
    return Markup(f'<div class="tokens">{_remembered_chips(tokens, is_tab_stop=True)}</div>')


def cells(all_cells: Sequence[Cell], differing: Container[int], stave: range, is_mirrored: bool) -> Markup:
    """A row's tokens in one stave of the grid."""
    parts: list[str] = []
    for first, last, tokens, is_rtl in (cell for cell in all_cells if cell.first in stave):
        content = _remembered_chips(tokens, is_tab_stop=not parts)
        parts.append(
            f'<div class="cell tokens{" differs" * (first in differing)}" dir="{"rtl" if is_rtl else "ltr"}" '
            f'style="grid-column: {place(stave, first, last, is_mirrored)}">{content}</div>'
        )
    return Markup("".join(parts))


def _remembered_chips(tokens: Sequence[Token], is_tab_stop: bool) -> str:
    return (_chips if len(tokens) <= _MOST_REMEMBERED_CHIPS else _chips.__wrapped__)(tuple(tokens), is_tab_stop)


@lru_cache(maxsize=2_000)
def _chips(tokens: tuple[Token, ...], is_tab_stop: bool) -> str:
    parts = []
    for index, token in enumerate(tokens):
        source = f' data-span="{token.span[0]} {token.span[1]}"' if token.span else ""
        parts.append(chip(token, f'{source} tabindex="{0 if is_tab_stop and not index else -1}"'))
    return "".join(parts)


def differences(typed: str, recovered: str) -> Markup:
    """The recovered text, in which what is new is marked, and a sign stands where something is gone."""
    if typed == recovered or max(len(typed), len(recovered)) > _LONGEST_COMPARED:
        return prose(recovered)
    parts: list[str] = []
    before, after = (_COMPARED.findall(text) for text in (typed, recovered))
    matcher = SequenceMatcher(None, [*map(str.lower, before)], [*map(str.lower, after)], autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        old, new = "".join(before[start:end]), "".join(after[new_start:new_end])
        if kind == "equal":
            parts.append(prose(new))
            continue
        if new:
            parts.append(f"<ins>{visible(new) if new.isspace() else prose(new)}</ins>")
        elif old.strip():
            parts.append(f'<span class="gap" title="{html.escape(old)}">‸</span>')
    return Markup("".join(parts))


_HELPERS: dict[str, object] = {
    "chips": chips,
    "cells": cells,
    "place": place,
    "differences": differences,
    "encodings": ENCODINGS,
    "describe_some": describe_some,
}
render = Templates(Path(__file__).parent / "templates", helpers=_HELPERS).render


def shown_or_error(view: Callable[[Subject], str], subject: Subject) -> str:
    try:
        return view(subject)
    except InputError as error:
        return render("error.html", message=error.message)
