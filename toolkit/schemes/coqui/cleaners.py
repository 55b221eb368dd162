"""What each value of `text_cleaner` does, as a list of steps."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from ...pipeline.aligned import Aligned
from .numbers import spell_numbers, spell_times

Step = Callable[[Aligned], Aligned]

_BASIC = "compose lower spaces"
_SYMBOLS = "symbols brackets spaces"
_CLEANERS = {
    "": "",
    "no_cleaners": "newlines",
    "basic_cleaners": _BASIC,
    "transliteration_cleaners": _BASIC,
    "basic_german_cleaners": _BASIC,
    "basic_turkish_cleaners": "compose dotless lower spaces",
    "english_cleaners": f"compose lower times numbers abbreviations {_SYMBOLS}",
    "phoneme_cleaners": f"compose numbers abbreviations {_SYMBOLS}",
    "french_cleaners": f"compose abbreviations lower {_SYMBOLS}",
    "portuguese_cleaners": f"compose lower {_SYMBOLS}",
    "multilingual_cleaners": f"compose lower {_SYMBOLS}",
    "multilingual_phoneme_cleaners": f"compose {_SYMBOLS}",
}
# They are tried in this order. It matters, because a title loses its full stop when it is spelled out.
_TITLES = (
    "mrs:misess mr:mister dr:doctor st:saint co:company jr:junior maj:major gen:general drs:doctors rev:reverend "
    "lt:lieutenant hon:honorable sgt:sergeant capt:captain esq:esquire ltd:limited col:colonel ft:fort"
)
_AND = {"en": " and ", "fr": " et ", "it": " e ", "pt": " e ", "ca": " i "}


def steps_of(cleaner: str, language: str) -> list[Step] | None:
    """The steps of a cleaner, or None if one of them is not available here."""
    if cleaner not in _CLEANERS:
        return None
    language, names = language.partition("-")[0], _CLEANERS[cleaner].split()
    if "abbreviations" in names and language in ("fr", "it"):
        return None
    titles = (title.split(":") for title in _TITLES.split() if language == "en")
    steps: dict[str, list[Step]] = {
        "newlines": [_replacing("\n", "")],
        "compose": [lambda text: text.normalize(partial(unicodedata.normalize, "NFC"))],
        "dotless": [_replacing("I", "ı")],
        "lower": [lambda text: text.recase(str.lower)],
        "times": [spell_times],
        "numbers": [spell_numbers],
        "abbreviations": [_replacing(rf"(?i)\b{short}\.", word) for short, word in titles],
        "symbols": [_symbols(language)],
        "brackets": [_replacing(r'[<>()\[\]"]+', "")],
        "spaces": [_replacing(r"\s{2,}|[^\S ]", " "), Aligned.strip],
    }
    return [step for name in names for step in steps[name]]


def _replacing(pattern: str, replacement: str) -> Step:
    return partial(Aligned.sub, pattern=re.compile(pattern), replacement=replacement)


def _symbols(language: str) -> Step:
    table = {";": ";" if language == "el" else ",", ":": ",", "-": " ", "&": _AND.get(language, "&")}
    table |= {"-": "", "'": ""} if language == "ca" else {}
    pattern = re.compile("|".join(table))
    return lambda text: text.sub(pattern, lambda match: table[match[0]])
