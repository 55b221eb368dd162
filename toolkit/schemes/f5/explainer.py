"""What F5-TTS's pinyin step did to a line, and how to get another reading from it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import regex

from ...messages import message, sentences
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advisor
from ...pipeline.parts.explainer import Explainer
from ...pipeline.scheme import Run, Scheme, is_han
from ...pipeline.steps import pinyin
from ...results import Note, Token
from .syllables import numbered, segments_of, syllables_of

_WORD = regex.compile(r"(?:(?![\u3100-\u9fff])[\p{L}\p{M}])+")


class F5Explainer(Explainer[Scheme]):
    def notes(self, run: Run) -> Iterable[Note]:
        han = (segment for segment in segments_of(Aligned.of(run.text)) if is_han(segment.text[0]))
        spoken = {token.span: token.text for token in run.tokens if token.origin == "reading"}
        for reading in (reading for segment in han for reading in pinyin.readings(segment)):
            listed, said = numbered(reading.syllable), spoken.get(reading.span, "")
            if said != listed and said[-1:].isdigit() and said[:-1] == listed.rstrip("1234"):
                changed = message(
                    "f5-sandhi",
                    "Tone sandhi changes {char} from {listed} to {said} here, because of the syllables beside it.",
                    char=reading.source,
                    listed=listed,
                    said=said,
                )
                yield Note(reading.source, reading.span, "rewritten", changed)
            else:
                yield from pinyin.polyphone_notes([reading])
        yield from _broken_words(run)


def _broken_words(run: Run) -> Iterator[Note]:
    breaks = {after.span[0] for token, after in pairwise(run.tokens) if token.span is None and after.span}
    for word in _WORD.finditer(run.text):
        start, end = word.span()
        if inside := [at for at in range(start + 1, end) if at in breaks]:
            said = message(
                "f5-inserted",
                "F5-TTS's convert_char_to_pinyin puts a space inside {word!q}, so the model reads {read!q}. If your "
                "model was trained without that step, leave it out for inference too.",
                word=word[0],
                read=" ".join(run.text[first:last] for first, last in pairwise([start, *inside, end])),
            )
            yield Note(word[0], (start, end), "inserted", said)


class F5Advisor(Advisor[Scheme]):
    def forced_reading(self, source: str, tokens: tuple[Token, ...]) -> str | None:
        used = {token.text for token in tokens}
        ways = [
            message("f5-write-homophone", "For {syllable}, write {char}.", syllable=syllable, char=char)
            for char in pinyin.homophones(source)
            if (syllable := syllables_of(char, (0, 0))[0]) not in used and syllable in self.vocab
        ]
        why = message(
            "f5-force-reading",
            "F5-TTS has no lexicon and splits typed pinyin into letters, so use a character with only one reading.",
        )
        return sentences(why, *ways) if ways else None
