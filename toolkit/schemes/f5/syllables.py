"""The steps of F5-TTS's `convert_char_to_pinyin`, which encoding and counting share."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.scheme import ToolkitStopsError, is_han
from ...pipeline.steps import pinyin
from ...results import Span

_PLAIN = {";": ",", "“": '"', "”": '"', "‘": "'", "’": "'"}
_FANCY = re.compile(f"[{''.join(_PLAIN)}]")
STRAIGHTEN = str.maketrans(_PLAIN)


def straightened(text: Aligned) -> Aligned:
    return text.sub(_FANCY, lambda match: _PLAIN[match[0]])


def segments_of(text: Aligned) -> Iterator[Aligned]:
    import rjieba

    return text.divide(rjieba.cut(text.text))


def is_chinese(char: str) -> bool:
    return "\u3100" <= char <= "\u9fff"


def gets_space(segment: str, token_before: str) -> bool:
    # The toolkit's test is for a substring, not for one of these characters.
    return len(segment) > 1 and token_before not in " :'\""


def syllables_of(segment: str, span: Span) -> list[str]:
    if len(segment.encode()) == 3 * len(segment):
        syllables = _syllables(segment)
    else:
        syllables = [_syllables(char)[0] if is_chinese(char) else char for char in segment]
    if len(syllables) < len(segment):
        reason = message("f5-too-few", "The library pypinyin gives fewer results than there are characters.")
        raise ToolkitStopsError(reason, span)
    return syllables


def _syllables(segment: str) -> list[str]:
    return (_remembered if len(segment) < 10 else _remembered.__wrapped__)(segment)


@lru_cache(maxsize=100_000)
def _remembered(segment: str) -> list[str]:
    """What `lazy_pinyin` gives with tone sandhi. It reads each phrase alone, so phrases can be remembered too."""
    from pypinyin.constants import PHRASES_DICT

    if len(segment) == 1 or segment in PHRASES_DICT:
        return _phrase(segment)
    phrases = segment if len(segment) == 2 and all(map(is_han, segment)) else pinyin.segments(segment)
    return [syllable for phrase in phrases for syllable in _phrase(phrase)]


@lru_cache(maxsize=100_000)
def _phrase(phrase: str) -> list[str]:
    from pypinyin import Style, lazy_pinyin
    from pypinyin.constants import PHRASES_DICT, PINYIN_DICT

    if phrase in PHRASES_DICT:
        plain = [numbered(options[0]) for options in PHRASES_DICT[phrase]]
    elif len(phrase) == 1 and ord(phrase) in PINYIN_DICT and pinyin.has_reading(phrase):
        plain = [numbered(PINYIN_DICT[ord(phrase)].partition(",")[0])]
    else:
        plain = []
    # Sandhi is slow, and changes only these two characters and a third tone that has another in its phrase.
    if plain and "不" not in phrase and "一" not in phrase and "".join(plain).count("3") < 2:
        return plain
    return lazy_pinyin([phrase], style=Style.TONE3, tone_sandhi=True)


@cache
def numbered(syllable: str) -> str:
    from pypinyin import Style
    from pypinyin.style import convert

    return convert(syllable, Style.TONE3, strict=True)
