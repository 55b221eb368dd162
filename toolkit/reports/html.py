"""Rendering. Every template escapes what it is given."""

import html
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import regex
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..characters import describe
from ..code_names import named
from ..results import Token
from ..translation import catalog, translated

_HERE = Path(__file__).parent
_HIDDEN = r"\p{Default_Ignorable_Code_Point}\p{C}\p{Z}"
_HARD_TO_SEE = regex.compile(rf"[{_HIDDEN}]|(?<![\p{{L}}\p{{M}}])\p{{M}}")  # A mark on a letter can be seen.
_HIDDEN_IN_PROSE = regex.compile(rf"(?! )[{_HIDDEN}]")
_STAND_INS = {" ": "␣", "\n": "↵", "\t": "⇥"}
_LONGEST_REMEMBERED = 400


def visible(text: str, hard_to_see: "regex.Pattern[str]" = _HARD_TO_SEE) -> Markup:
    """Text in which spaces, controls and loose marks can be seen, and are named on hover."""
    text = translated(text)
    return (_revealed if len(text) <= _LONGEST_REMEMBERED else _revealed.__wrapped__)(text, hard_to_see)


@lru_cache(maxsize=2_000)  # A keystroke changes few of the tokens and messages.
def _revealed(text: str, hard_to_see: "regex.Pattern[str]") -> Markup:
    return Markup(hard_to_see.sub(_reveal, html.escape(text)))


def prose(text: str) -> Markup:
    """Like `visible`, but ordinary spaces and accents stay as they are."""
    return visible(text, _HIDDEN_IN_PROSE)


def setting(value: object) -> str:
    """A setting's value, as a user would type it."""
    if isinstance(value, tuple | list):
        return " ".join(map(str, value[:20])) + (" …" if len(value) > 20 else "")
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _reveal(match: "regex.Match[str]") -> str:
    char = match[0]
    sign = _STAND_INS.get(char) or (f"U+{ord(char):04X}" if _HIDDEN_IN_PROSE.match(char) else f"◌{char}")
    return f'<abbr title="{describe(char)}"{" class=code" if len(sign) > 2 else ""}>{sign}</abbr>'


def chip(token: Token, attributes: str = "") -> str:
    """One token. Every keystroke draws hundreds, which is too many for a template."""
    id, text = "–" if token.id is None else token.id, visible(token.text or "∅")
    return f'<span data-status="{token.status}" data-id="{id}"{attributes}>{text}</span>'


def chips(tokens: Sequence[Token]) -> Markup:
    return Markup(f'<div class="tokens">{"".join(map(chip, tokens))}</div>')


def _gettext(text: str, /, **values: object) -> Markup:
    return _filled(catalog().gettext(text), values) if values else _label(catalog().gettext(text))


@cache  # Only our own labels come here, so the cache stays small.
def _label(template: str) -> Markup:
    return _filled(template, {})


def _ngettext(one: str, many: str, number: int, /, **values: object) -> Markup:
    return _filled(catalog().ngettext(one, many, number), values)


def _filled(template: str, values: dict[str, Any]) -> Markup:
    """The template is ours and may hold tags. The values are escaped."""
    return Markup(template) % {name: translated(value) for name, value in values.items()}


class Templates:
    """The shared templates and those of `folders`. `helpers` and `filters` add to the usual ones, or replace them."""

    def __init__(self, *folders: Path, helpers: Mapping[str, Any] = {}, filters: Mapping[str, Any] = {}) -> None:
        self.environment = Environment(
            loader=FileSystemLoader([*folders, _HERE / "templates"]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            finalize=translated,
        )
        usual = {"visible": visible, "prose": prose, "setting": setting, "plain": translated, "named": named}
        self.environment.filters |= {**usual, "thousands": "{:,}".format, **filters}
        # `most` is the number of rows at which a list is cut.
        self.environment.globals |= {"_": _gettext, "ngettext": _ngettext, "chips": chips, "most": None, **helpers}

    def render(self, template: str, /, **values: Any) -> Markup:
        return Markup(self.environment.get_template(template).render(values))


def style_paths(*names: str) -> list[Path]:
    return [_HERE / "static" / f"{name}.css" for name in names]


def style(*names: str) -> Markup:
    return Markup("\n".join(path.read_text("utf-8") for path in style_paths(*names)))


def writable(text: str) -> str:
    """A file's name or a browser's text may hold half of a character, which UTF-8 cannot encode."""
    return text.encode(errors="backslashreplace").decode()
