"""The spaces between words, which some schemes drop without any error."""

import regex

from ...pipeline.scheme import Scheme

UNSPACED = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan")
_UNSPACED = "".join(rf"\p{{scx={script}}}" for script in UNSPACED)
_SPACED_LETTER = regex.compile(rf"[\p{{L}}--[{_UNSPACED}]]", regex.V1)
_BREAK = regex.compile(rf"(?<=[^\s{_UNSPACED}])\s+(?=[^\s{_UNSPACED}])")
# Real words, since a lexicon or a list of pieces may split a short made-up word just where the space was.
_PROBE = "he at the other end of a long road"


def drops_spaces(scheme: Scheme) -> bool:
    """Whether words get the same tokens with and without the spaces between them."""
    runs = map(scheme.run, (_PROBE, _PROBE.replace(" ", "")))
    apart, joined = ([token.text for token in run.tokens] for run in runs)
    return bool(apart) and apart == joined


def word_breaks(text: str) -> int:
    """A space beside a script that is written without spaces is not needed to read the text, so it does not count."""
    return len(_BREAK.findall(text))


def spaced_letters(text: str) -> list[str]:
    """The letters of scripts that put spaces between words."""
    return _SPACED_LETTER.findall(text)
