"""The steps of F5-TTS's `convert_char_to_pinyin`, which encoding and counting share."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..messages import message
from ..results import Span
from .aligned import Aligned
from .base import ToolkitStopsError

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
    from pypinyin import Style, lazy_pinyin

    return lazy_pinyin(segment, style=Style.TONE3, tone_sandhi=True)
