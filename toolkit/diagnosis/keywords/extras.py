"""Mistakes in a line's `:boost`, `#threshold` and `@label`."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...files.keyword_list import KeywordLine, is_number, leading_number, parse_line
from ...messages import message, sentences

_EXTRA = re.compile(r"[:：﹕#＃]\s*+[-+]?(?:\d++(?:[.．。]\d++)?|\.\d++)|[@＠]\S++")
_LAST_EXTRAS = re.compile(rf"(?:(?:{_EXTRA.pattern})\s*+)++\Z")
_SPACED_LABEL = re.compile(r"(?<!\S)@\S*+(?:\s++[^\s:#@：＃]\S*+)++")
_NAMES = {
    ":": message("extra-boost", "a boost"),
    "#": message("extra-threshold", "a threshold"),
    "@": message("extra-label", "a label"),
}


class Mistyped(NamedTuple):
    """A boost, threshold or label that is written so that the toolkit takes it for text."""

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
    return Mistyped([mistake for extra in typed for mistake in _mistakes(extra)], meant.text)


def label_with_spaces(line: KeywordLine) -> Mistyped | None:
    """`LIGHTS ON @lights on` was meant as `LIGHTS ON @lights_on`."""
    found = _SPACED_LABEL.search(line.text)
    if found is None or not parse_line(0, line.text[: found.start()]).phrase:
        return None
    first, *rest = found[0].split()
    label = first + "_".join(rest) if first == "@" else "_".join([first, *rest])
    said = message(
        "keyword-label-spaces",
        "A label cannot hold spaces, so {rest!q} is read as a part of the keyword. Write {label!q}.",
        rest=" ".join(rest),
        label=label,
    )
    return Mistyped([said], " ".join((line.text[: found.start()] + label + line.text[found.end() :]).split()))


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
    named = {"typed": typed, "plain": plain, "role": _NAMES[plain[0]]}
    if "".join(typed.split()) != plain:
        yield message(
            "extra-full-width",
            "{typed!q} has full-width characters, so it is not read as {role}. Write {plain!q}.",
            **named,
        )
    elif typed != plain:
        yield message(
            "extra-space-inside", "{typed!q} has a space inside, so it is not read as {role}. Write {plain!q}.", **named
        )
    if not extra.string[extra.start() - 1].isspace():
        yield message("extra-no-space", "{typed!q} is not read as {role}, because it has no space before it.", **named)


def extras_faults(line: KeywordLine, extras: Iterable[str]) -> Iterator[str]:
    first = line.text.split()[0]
    if first[0] in "#＃" and not is_number(first[1:]):
        yield message("keyword-comment", "The line looks like a comment, but a keyword file cannot have comments.")
        return
    if not line.phrase:
        yield message("keyword-none", "The line has no keyword.")
    for extra in extras:
        number = leading_number(extra[1:])
        if extra[0] != "@" and (number is None or not math.isfinite(number)):
            fault = message(
                "extra-not-number",
                "{extra!q} is read as {role}, but it is not a number that can be used.",
                extra=extra,
                role=_NAMES[extra[0]],
            )
            advice = message("keyword-no-comments", "A keyword file cannot have comments.")
            yield sentences(fault, advice if extra[0] == "#" else None)
