"""Links each phoneme of a clause to its word. espeak-ng gives no positions, and neighbouring words merge."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

import regex

from ....results import Span
from ...aligned import Aligned
from .matching import match_words

MARKS = ';:,.!?¡¿—…"«»“”(){}[]，。、！？；：'

_WRITTEN_WORD = regex.compile(r"\p{Han}|[^\s\p{Han}]+")
_LANGUAGE_FLAG = r"\([a-z]{2,3}(?:-[a-z0-9]+)*\)"
_SAID_WORD = re.compile(rf"(?:{_LANGUAGE_FLAG}|[^\s{re.escape(MARKS)}])+")
_VARYING = re.compile(rf"{_LANGUAGE_FLAG}|[ˈˌː-]")
_AS_ESPEAK_WRITES = str.maketrans("。、", ".,")


def words_to_say(text: str) -> set[str]:
    """What `link` needs the phonemes of: each word with its marks, which may be spoken, and without them."""
    return {form for word in _WRITTEN_WORD.findall(text) for form in (word, word.strip(MARKS)) if form}


def link(text: Aligned, phonemes: str, alone: Mapping[str, str]) -> Aligned:
    """`alone` has the phonemes of `words_to_say`."""
    parts: list[Aligned] = []
    done, last = 0, (0, 0)
    for (start, end), span in _stretches(text.text, phonemes, alone):
        parts += _between(phonemes[done:start], text, last if done else None, span)
        parts.append(Aligned.spanning(phonemes[start:end], text.span_of(*span)))
        done, last = end, span
    parts += _between(phonemes[done:], text, last if done else None, (len(text), len(text)))
    return Aligned.join(parts)


def _sounds(phonemes: str) -> list[str]:
    return [_VARYING.sub("", word) for word in _SAID_WORD.findall(phonemes)]


def _expected(text: str, alone: Mapping[str, str]) -> Iterator[tuple[str, Span]]:
    for word in _WRITTEN_WORD.finditer(text):
        sounds, bare, span = _sounds(alone[word[0]]), word[0].strip(MARKS), word.span()
        if bare and _sounds(alone[bare]) == sounds:
            start = word.start() + word[0].index(bare)
            span = start, start + len(bare)
        yield from ((sound, span) for sound in sounds)


def _stretches(text: str, phonemes: str, alone: Mapping[str, str]) -> Iterator[tuple[Span, Span]]:
    """Stretches of the phonemes, each with its stretch of the text."""
    said, expected = [*_SAID_WORD.finditer(phonemes)], [*_expected(text, alone)]
    for match in match_words([sound for sound, _ in expected], _sounds(phonemes)) if said else ():
        if match.said:
            span = (expected[match.alone[0]][1][0], expected[match.alone[-1]][1][1]) if match.alone else (0, len(text))
            yield (said[match.said[0]].start(), said[match.said[-1]].end()), span


def _between(marks: str, text: Aligned, before: Span | None, after: Span) -> Iterator[Aligned]:
    """Marks and spaces are found in the text between two words, or else go with what is before them."""
    position = before[1] if before else 0
    span = before or (0, after[1])
    for mark in marks:
        places = (at for at in range(position, after[0]) if _stands_for(mark, text.text[at]))
        if (at := next(places, None)) is not None:
            span, position = (at, at + 1), at + 1
        yield Aligned.spanning(mark, text.span_of(*span))


def _stands_for(mark: str, char: str) -> bool:
    if mark.isspace():
        return mark == " " and char.isspace()
    return mark in (char, unicodedata.normalize("NFKC", char).translate(_AS_ESPEAK_WRITES))
