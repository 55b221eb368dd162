"""Mistakes in a line's `:boost`, `#threshold` and `@label`."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...errors import quote
from ...files.keyword_list import KeywordLine, is_number, leading_number, parse_line

_EXTRA = re.compile(r"[:：﹕#＃]\s*+[-+]?(?:\d++(?:[.．。]\d++)?|\.\d++)|[@＠]\S++")
_LAST_EXTRAS = re.compile(rf"(?:(?:{_EXTRA.pattern})\s*+)++\Z")
_NAMES = {":": "boost", "#": "threshold", "@": "label"}


class Mistyped(NamedTuple):
    """Extras that the toolkit does not see as extras."""

    messages: list[str]
    meant: str | None  # the line as it was meant; None if the marks may belong to the keyword


def mistyped_extras(line: KeywordLine) -> Mistyped | None:
    found = _LAST_EXTRAS.search(line.text)
    if found is None:
        return None
    before, typed = line.text[: found.start()], [*_EXTRA.finditer(line.text, found.start())]
    meant = parse_line(line.number, " ".join([*before.split(), *(_plain(extra[0]) for extra in typed)]))
    if not meant.phrase or meant.text.split() == line.text.split():
        return None
    if _may_be_text(before[-1], _plain(typed[0][0])):
        return Mistyped([], None)
    return Mistyped([message for extra in typed for message in _mistakes(extra)], meant.text)


def _plain(extra: str) -> str:
    if extra[0] in "@＠":
        return f"@{extra[1:]}"
    return "".join(unicodedata.normalize("NFKC", extra).replace("。", ".").split())


def _may_be_text(char_before: str, extra: str) -> bool:
    """As in "10:30", "ROOM#5" and "me@home"."""
    if not extra.isascii() and extra[0] != "@":
        return True
    if extra[0] == "#" and float(extra[1:]) > 1:
        return True
    return char_before.isdigit() or (extra[0] == "@" and char_before.isascii() and not char_before.isspace())


def _mistakes(extra: re.Match[str]) -> Iterator[str]:
    typed, plain = extra[0], _plain(extra[0])
    name = _NAMES[plain[0]]
    if "".join(typed.split()) != plain:
        yield f"{quote(typed)} has full-width characters, so it is not read as a {name}. Write {quote(plain)}."
    elif typed != plain:
        yield f"{quote(typed)} has a space inside, so it is not read as a {name}. Write {quote(plain)}."
    if not extra.string[extra.start() - 1].isspace():
        yield f"{quote(typed)} is not read as a {name}, because it has no space before it."


def extras_faults(line: KeywordLine, extras: Iterable[str]) -> Iterator[str]:
    first = line.text.split()[0]
    if first[0] in "#＃" and not is_number(first[1:]):
        yield "The line looks like a comment, but a keyword file cannot have comments."
        return
    if not line.phrase:
        yield "The line has no keyword."
    for extra in extras:
        number = leading_number(extra[1:])
        if extra[0] != "@" and (number is None or not math.isfinite(number)):
            advice = " A keyword file cannot have comments." if extra[0] == "#" else ""
            yield f"{quote(extra)} is read as a {_NAMES[extra[0]]}, but it is not a number that can be used.{advice}"
