"""Simplified and traditional forms of Han characters, by OpenCC."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from ...characters import HAN
from ...files.vocab.vocab import Vocab
from .stretches import Stretch


def convert(stretch: Stretch, vocab: Vocab) -> Iterable[str]:
    # OpenCC knows Chinese. In Japanese, 機 is a machine and 机 is a desk.
    if stretch.facts.language in ("ja", "ko") or not any(map(_has_variant, stretch.source)):
        return ()
    before, after = stretch.before, stretch.after
    return (phrase[len(before) : len(phrase) - len(after)] for phrase in variants(before + stretch.source + after))


@lru_cache(maxsize=20_000)
def needs_phrase(char: str) -> bool:
    """发 is 發 in one word and 髮 in another, and 乾 may stay. A form that is only traditional has one answer."""
    return _has_variant(char) and (char == "瞭" or bool(char.encode("gb2312", "ignore")))


@lru_cache(maxsize=20_000)
def _has_variant(char: str) -> bool:
    return bool(HAN.match(char)) and variants(char) != [char]


@lru_cache(maxsize=256)  # every scheme asks about the same phrases
def variants(phrase: str) -> list[str]:
    converted = (_opencc(config).convert(phrase) for config in ("t2s", "s2t", "tw2s", "hk2s", "s2tw"))
    return [variant for variant in dict.fromkeys(converted) if len(variant) == len(phrase)]


@cache
def _opencc(config: str) -> Any:
    from opencc import OpenCC

    return OpenCC(config)
