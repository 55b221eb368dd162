"""Rendering. Every template escapes what it is given."""

import html
from collections.abc import Callable, Container, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import regex
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..characters import describe, describe_some
from ..code_names import named
from ..errors import InputError
from ..results import Token
from ..translation import catalog, translated
from .grid import Cell, place

Subject = TypeVar("Subject")

ENCODINGS = ("utf-8", "gb18030", "big5", "shift_jis", "euc_kr", "utf-16", "cp1252")

_HIDDEN = r"\p{Default_Ignorable_Code_Point}\p{C}\p{Z}"
_HARD_TO_SEE = regex.compile(rf"[{_HIDDEN}]|(?<![\p{{L}}\p{{M}}])\p{{M}}")  # a mark on its letter can be seen
_HIDDEN_IN_PROSE = regex.compile(rf"(?! )[{_HIDDEN}]")
_COMPARED = regex.compile(r"<\w+>|\[\w+\]|\X")  # a stand-in such as <unk> is compared whole
_STAND_INS = {" ": "␣", "\n": "↵", "\t": "⇥"}
_LONGEST_REMEMBERED, _MOST_REMEMBERED_CHIPS = 400, 30
_LONGEST_COMPARED = 1_000  # the comparison takes quadratic time


def visible(text: str, hard_to_see: "regex.Pattern[str]" = _HARD_TO_SEE) -> Markup:
    """Text in which spaces, controls and loose marks can be seen, and are named on hover."""
    text = translated(text)
    return (_revealed if len(text) <= _LONGEST_REMEMBERED else _revealed.__wrapped__)(text, hard_to_see)


@lru_cache(maxsize=2_000)  # one keystroke's tokens and messages are mostly those of the last
def _revealed(text: str, hard_to_see: "regex.Pattern[str]") -> Markup:
    return Markup(hard_to_see.sub(_reveal, html.escape(text)))


def prose(text: str) -> Markup:
    """The same, but ordinary spaces and accents stay as they are."""
    return visible(text, _HIDDEN_IN_PROSE)


def setting(value: object) -> Markup:
    """A setting's value, as a user would type it."""
    if isinstance(value, tuple | list):
        return prose(" ".join(map(str, value[:20])) + (" …" if len(value) > 20 else ""))
    return prose(str(value).lower() if isinstance(value, bool) else "" if value is None else str(value))


def _reveal(match: "regex.Match[str]") -> str:
    char = match[0]
    sign = _STAND_INS.get(char) or (f"U+{ord(char):04X}" if _HIDDEN_IN_PROSE.match(char) else f"◌{char}")
    return f'<abbr title="{describe(char)}"{" class=code" if len(sign) > 2 else ""}>{sign}</abbr>'


def chips(tokens: Sequence[Token], is_tab_stop: bool = True) -> Markup:
    """A row of tokens. Every keystroke renders hundreds, which is too many for a template."""
    return Markup(f'<div class="tokens">{_remembered_chips(tokens, is_tab_stop)}</div>')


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
    for index, (text, id, span, status, _) in enumerate(tokens):
        source = f' data-span="{span[0]} {span[1]}"' if span else ""
        shown = visible(text or "∅")
        parts.append(
            f'<span data-status="{status}" data-id="{"–" if id is None else id}"{source} '
            f'tabindex="{0 if is_tab_stop and not index else -1}">{shown}</span>'
        )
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


def _gettext(text: str, /, **values: object) -> Markup:
    return _filled(catalog().gettext(text), values) if values else _label(catalog().gettext(text))


@cache  # labels are ours, so they are few
def _label(template: str) -> Markup:
    return _filled(template, {})


def _ngettext(one: str, many: str, number: int, /, **values: object) -> Markup:
    return _filled(catalog().ngettext(one, many, number), values)


def _filled(template: str, values: dict[str, Any]) -> Markup:
    """The template is ours and may hold tags. The values are escaped."""
    return Markup(template) % {name: translated(value) for name, value in values.items()}


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "web/templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=translated,
)
_templates.filters |= {
    "visible": visible,
    "prose": prose,
    "setting": setting,
    "plain": translated,
    "named": named,
    "thousands": "{:,}".format,
}
_templates.globals |= {"chips": chips, "differences": differences, "describe": describe, "describe_some": describe_some}
_templates.globals |= {"cells": cells, "place": place, "encodings": ENCODINGS, "_": _gettext, "ngettext": _ngettext}


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_templates.get_template(template).render(values))


def shown_or_error(view: Callable[[Subject], str], subject: Subject) -> str:
    try:
        return view(subject)
    except InputError as error:
        return render("error.html", message=error.message)
