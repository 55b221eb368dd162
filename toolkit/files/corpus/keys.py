"""Tells the keys that open the lines of Kaldi text from the first words of sentences."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import PurePath
from typing import Literal

from ..shares import mostly
from . import cells

Verdict = Literal["keys", "words", "doubt"]

_AMOUNT = re.compile(r"[0-9]+([.,/-][0-9]+)*")
_JOINED_WORDS = re.compile(r"[^\W\d_]+([-.][^\W\d_]+)+")
_KEY_AND_WORD = re.compile(r"[:=#][^\W\d_]{2,}$")
_TOO_MANY_FOR_CHANCE = 20  # In prose, so many lines do not all start with something like a key.


def first_words(file: str, lines: list[str]) -> Verdict:
    keys, rests = zip(*((*line.split(None, 1), "")[:2] for line in lines), strict=True)
    if 2 * sum(map(bool, rests)) <= len(lines):
        return "words"
    if not mostly(cells.is_key, keys):
        return _words_as_keys(file, keys, rests)
    if mostly(cells.has_tone, keys) and mostly(cells.has_tone, " ".join(rests).split()):
        return "words"  # `ni3 hao3` has no key
    if mostly(_KEY_AND_WORD.search, keys):
        return "doubt"
    if mostly(cells.SURE_KEY.fullmatch, keys) or mostly(lambda line: re.match(r"\S+\t", line), lines):
        return "keys"
    if not _are_distinct(keys) and not (len(keys) > 1 and mostly(lambda key: len(key) > 7, keys)):
        # A first word that repeats may be spoken, as `3D` or `2024` is, or it may be a speaker's id.
        return "doubt" if mostly(_starts_in_lower_case, keys) else "words"
    if len(lines) >= _TOO_MANY_FOR_CHANCE:
        return "keys"
    if mostly(_AMOUNT.fullmatch, keys):
        return _numbers_as_keys(keys, rests)
    stems = Counter(re.sub("[0-9]+", "0", key) for key in keys)
    is_a_series = len(keys) > 1 and max(stems.values()) >= 0.75 * len(keys) and not keys[0][0].isdigit()
    opens_sentences = not mostly(lambda key: key[0].islower() or "_" in key, keys) and mostly(_runs_on, rests, 0.5)
    return "words" if opens_sentences and not is_a_series else "keys"


def _numbers_as_keys(keys: tuple[str, ...], rests: tuple[str, ...]) -> Verdict:
    """`3 cats sat.` opens with a count, and `3 The cat sat.` with a key."""
    counts_up = len(keys) > 1 and all(
        (one + other).isdigit() and int(other) == int(one) + 1 for one, other in pairwise(keys)
    )
    if keys in (("0",), ("1",)) and _opens_a_sentence(rests[0]):
        return "doubt"
    if counts_up:
        return "doubt" if keys[0] != "0" and mostly(_runs_on, rests) else "keys"
    # Keys have similar lengths. A capital after the number is only weak evidence, because German nouns have one.
    spread = max(map(len, keys)) - min(map(len, keys))
    are_alike = len(keys) > 1 and spread <= mostly(_opens_a_sentence, rests)
    return "doubt" if are_alike and not mostly(_runs_on, rests, 0.5) else "words"


def _words_as_keys(file: str, keys: tuple[str, ...], rests: tuple[str, ...]) -> Verdict:
    starts_anew = mostly(_starts_in_lower_case, keys) and mostly(lambda rest: rest[:1].isupper(), rests)
    are_sentences = mostly(lambda key: key[0].isupper(), keys) and mostly(_runs_on, rests)
    # Kaldi calls the file `text`, and wants its keys sorted.
    is_kaldis = PurePath(file).stem == "text" and ".txt" not in PurePath(file).name
    are_sorted = len(keys) > 1 and [*keys] == sorted(set(keys))
    if mostly(_JOINED_WORDS.fullmatch, keys) and not mostly(cells.UNSPACED.match, keys):
        is_lettered = mostly(lambda key: key[-2:-1] == "-", keys)
        if starts_anew and (is_lettered or len(keys) > 2):
            return "keys"
        parts = Counter(part for key in set(keys) for part in set(re.split("[-.]", key)))
        is_a_series = len(keys) > 1 and max(parts.values()) >= max(2, len(keys) / 2) and not are_sentences
        if starts_anew or is_lettered or is_a_series or len(keys) >= _TOO_MANY_FOR_CHANCE:
            return "doubt"
        # In `Alice-one Hello`, a sentence starts at the second word. In `E-Mail Adressen`, both words are nouns.
        opens_twice = mostly(lambda key: key[1:].islower(), keys) and mostly(_opens_a_sentence, rests)
        if opens_twice or (not are_sentences and (are_sorted or is_kaldis)):
            return "doubt"
    if len(keys) > 1 and starts_anew and mostly(lambda rest: rest.endswith((".", "?", "!")), rests):
        return "doubt"
    if (
        len(keys) > 2
        and mostly(str.isascii, keys)
        and mostly(str.isalpha, keys)
        and mostly(cells.UNSPACED.match, rests)
    ):
        return "doubt"
    return "doubt" if is_kaldis and are_sorted and (len(keys) > 2 or not are_sentences) else "words"


def _opens_a_sentence(rest: str) -> bool:
    return rest.split(" ")[0].istitle()


def _are_distinct(keys: tuple[str, ...]) -> bool:
    return len(set(keys)) >= 0.75 * len(keys)


def _runs_on(rest: str) -> bool:
    return rest[:1].islower() or bool(re.match(r"[0-9]{3}\b", rest))  # `10 000` is one number


def _starts_in_lower_case(key: str) -> bool:
    return key[0].islower()
