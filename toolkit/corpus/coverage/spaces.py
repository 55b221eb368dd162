"""The spaces between words, which some schemes drop without any error."""

import regex

from ...pipeline.scheme import Scheme

UNSPACED = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan")
_UNSPACED = "".join(rf"\p{{scx={script}}}" for script in UNSPACED)
_SPACED_LETTER = regex.compile(rf"[\p{{L}}--[{_UNSPACED}]]", regex.V1)
_BREAK = regex.compile(rf"(?<=[^\s{_UNSPACED}])\s+(?=[^\s{_UNSPACED}])")


def drops_spaces(scheme: Scheme) -> bool:
    """Whether two words get the same tokens with and without the space between them."""
    apart, joined = ([token.text for token in (*run.tokens, *run.lost)] for run in map(scheme.run, ("a b", "ab")))
    return apart == joined and bool(scheme.run("ab").tokens)


def word_breaks(text: str) -> int:
    """A space beside a script that is written without spaces is not needed to read the text, so it does not count."""
    return len(_BREAK.findall(text))


def spaced_letters(text: str) -> list[str]:
    """The letters of scripts that put spaces between words."""
    return _SPACED_LETTER.findall(text)
