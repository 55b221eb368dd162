"""Names and classes of characters."""

import string
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

INVISIBLE = regex.compile(r"[[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}]--\s]", regex.V1)
HAN = regex.compile(r"\p{Han}")

# These are read aloud, or are part of a word's spelling.
_SPOKEN = "%‰‱٪&@#$+=<>*/§¶′″׳״་"
_CONTROLS = {"\t": "TAB", "\n": "LINE FEED", "\r": "CARRIAGE RETURN", "\x85": "NEXT LINE", "\0": "NULL"}


@lru_cache(maxsize=10_000)
def describe(char: str) -> str:
    """`U+200B ZERO WIDTH SPACE`. A Han character's name only repeats its code point, so it is left out."""
    name = _CONTROLS.get(char) or unicodedata.name(char, "")
    return f"U+{ord(char):04X} {'' if name.startswith('CJK UNIFIED') else name}".rstrip()


def describe_some(chars: Sequence[str]) -> str:
    """One character by name, several by their first code points."""
    if len(chars) == 1:
        return describe(chars[0])
    return " ".join(f"U+{ord(char):04X}" for char in chars[:4]) + (" …" if len(chars) > 4 else "")


@lru_cache(maxsize=10_000)
def is_invisible(char: str) -> bool:
    return bool(INVISIBLE.match(char))


@lru_cache(maxsize=10_000)
def is_hard_to_see(char: str) -> bool:
    """Blanks, loose accents, unassigned characters, and the dashes and quotes that look like each other."""
    category = unicodedata.category(char)
    return char != " " and (category[0] in "CZM" or (category in ("Pd", "Pi", "Pf") and not char.isascii()))


@lru_cache(maxsize=10_000)
def is_punctuation(char: str) -> bool:
    return unicodedata.category(char).startswith("P") or char in string.punctuation


def is_silent(char: str) -> bool:
    """Whether it is a mark that nobody reads aloud."""
    return is_punctuation(char) and char not in _SPOKEN and unicodedata.normalize("NFKC", char) not in _SPOKEN
