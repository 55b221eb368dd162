"""Rendering. Every template escapes what it is given."""

from difflib import SequenceMatcher
from typing import Any

import regex
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from toolkit.characters import describe, describe_some

_HARD_TO_SEE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{C}\p{Z}\p{M}]")
_STAND_INS = {" ": "␣", "\n": "↵", "\t": "⇥"}
_LONGEST_SHOWN = 400


def visible(text: str, spaces: bool = True) -> Markup:
    """Text in which spaces, controls and loose marks can be seen, and are named on hover."""
    shown = text[:_LONGEST_SHOWN] + ("…" if len(text) > _LONGEST_SHOWN else "")

    def reveal(match: regex.Match[str]) -> str:
        char = match[0]
        is_mark = regex.match(r"[\p{M}--\p{Default_Ignorable_Code_Point}]", char, regex.V1)
        if not spaces and (char == " " or is_mark):
            return char
        sign = _STAND_INS.get(char) or (f"◌{char}" if is_mark else f"U+{ord(char):04X}")
        return f'<abbr title="{describe(char)}"{" class=code" if len(sign) > 2 else ""}>{sign}</abbr>'

    return Markup(_HARD_TO_SEE.sub(reveal, str(escape(shown))))


def prose(text: str) -> Markup:
    return visible(text, spaces=False)


def differences(typed: str, recovered: str) -> Markup:
    """The recovered text, with what is new underlined and what is gone struck out."""
    before, after = typed[:_LONGEST_SHOWN], recovered[:_LONGEST_SHOWN]
    is_cut = (before, after) != (typed, recovered)
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes() if before != after else []
    parts = [] if edits else [prose(after)]
    for kind, start, end, new_start, new_end in edits:
        old, new = before[start:end], after[new_start:new_end]
        if kind == "equal" or (is_cut and end == len(before)):
            parts.append(prose(new))
            continue
        if old and old.casefold() != new.casefold():
            parts.append(Markup("<del>{}</del>").format(visible(old, spaces=old.isspace())))
        if new:
            parts.append(Markup("<ins>{}</ins>").format(visible(new, spaces=new.isspace())))
    return Markup("").join(parts) + ("…" if is_cut else "")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


_templates = Environment(
    loader=PackageLoader("toolkit.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"visible": visible, "prose": prose, "counted": counted, "thousands": "{:,}".format}
_templates.globals |= {"differences": differences, "describe": describe, "describe_some": describe_some}


def render(template: str, /, **values: Any) -> str:
    return _templates.get_template(template).render(values)
