"""sherpa-onnx's front end for MeloTTS, whose lexicon gives each phone a tone."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ...messages import message
from ...pipeline.scheme import CHINESE, ENGLISH, Parts, Run
from ...results import Note, Span, Token
from .lexicon_voice import LexiconExplainer
from .phrases import PhraseMatcher, PhraseVoice, are_phones_and_tones, has_tones
from .recognisers import MeloRecogniser
from .rule_fsts import RULE_FSTS
from .voice import ADD_BLANK, NFC

_READ_AS = {"呣": "母", "嗯": "恩"}
_MARKS = str.maketrans("：、；。？！", ",,,.?!")


class MeloExplainer(LexiconExplainer):
    scheme: "Melo"

    def extras(self, run: Run) -> dict[str, Any]:
        """One tone for each id. Blanks and marks have tone 0."""
        tones = (tone for word, _ in self.scheme.words(self.as_read(run.text)) for tone in self.scheme.tones(word))
        return {"tones": [next(tones) if t.origin == "lexicon" else 0 for t in run.tokens if t.id is not None]}

    def notes(self, run: Run) -> Iterable[Note]:
        yield from super().notes(run)
        for word, span in self.scheme.words(self.as_read(run.text)):
            if self.scheme.is_spelled_out(word):
                said = message(
                    "melo-spelled-out",
                    "The lexicon has no usable line for {word!q}, so it is read letter by letter.",
                    word=word,
                )
                yield Note(run.text[slice(*span)], span, "predicted", said)


class MeloMatcher(PhraseMatcher):
    typical = (CHINESE, ENGLISH)

    def objection(self) -> str | None:
        if self.files.lexicon and has_tones(self.files.lexicon):
            return None
        return message("melo-needs-tones", "There is no lexicon that lists tones after its phones.")


class Melo(PhraseVoice):
    name = "melo"
    title = "MeloTTS"
    gist = message("gist-melo", "phones with tones")
    task = "synthesis"
    summary = message("summary-melo", "The longest phrase of the lexicon gives its phones and tones (MeloTTS).")
    samples = {"vocab": "melo-tokens.txt", "lexicon": "melo-lexicon.txt"}
    settings = (ADD_BLANK, NFC, RULE_FSTS)
    stops = frozenset(",.!?，。！？")
    twins = (",，", ".。", "!！", "?？")
    spells_out_words = True
    parts: Parts = (MeloExplainer, MeloMatcher, MeloRecogniser)

    def missing(self) -> str | None:
        return super().missing() or self._broken_line

    @cached_property
    def _broken_line(self) -> str | None:
        lexicon = self.files.given["lexicon"]
        line = next((each.line for each in lexicon.listings if not are_phones_and_tones(each.tokens)), None)
        if line is None:
            return None
        return message(
            "melo-no-tones",
            "Line {line} of {file} needs the phones and then one tone from 0 to 50 for each, as in “好 h ao 3 3”.",
            line=line,
            file=lexicon.name,
        )

    def phones_in(self, fields: Sequence[str]) -> Sequence[str]:
        return fields[: len(fields) // 2]

    @cached_property
    def entries(self) -> dict[str, tuple[str, ...]]:
        entries = {word: fields for word, fields in super().entries.items() if word not in _READ_AS}
        return entries | {word: entries[other] for word, other in _READ_AS.items() if other in entries}

    def folded(self, text: str) -> str:
        # C lower-cases one letter to one letter, whatever is around it.
        return text.replace("İ", "i").replace("Σ", "σ").lower().translate(_MARKS)

    def from_arpabet(self, phones: list[str]) -> list[str]:
        """A consonant has tone 7, and a vowel has 8 plus its stress."""
        tones = (str(8 + int(phone[-1])) if phone[-1].isdigit() else "7" for phone in phones)
        return [*(phone.rstrip("012").lower() for phone in phones), *tones]

    def is_spelled_out(self, phrase: str) -> bool:
        if self.lists(phrase) or self.entry_for(phrase) in self.vocab:
            return False
        return any(letter.isascii() and self.lists(letter) for letter in phrase)

    def unlisted(self, word: str, span: Span) -> list[Token]:
        if not self.is_spelled_out(word):
            return super().unlisted(word, span)
        tokens = []
        for at, letter in enumerate(word, span[0]):
            place = (at, at + 1) if span[1] - span[0] == len(word) else span
            readable = letter.isascii() and self.lists(letter)
            tokens += self.listed(letter, place) if readable else [self.unknown(letter, place, "unlisted")]
        return tokens

    def tones(self, phrase: str) -> list[int]:
        words = [letter for letter in phrase if letter.isascii()] if self.is_spelled_out(phrase) else [phrase]
        entries = [self.entries[word] for word in words if self.lists(word)]
        return [int(tone) for fields in entries for tone in fields[len(fields) // 2 :]]
