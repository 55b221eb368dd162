"""sherpa-onnx's lexicon front end, for VITS voices."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ...files.vocab.vocab import BLANKS
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.matcher import Matcher
from ...pipeline.scheme import Parts, Run, ToolkitStopsError, is_han, special
from ...pipeline.settings import Setting
from ...results import Note, Token
from . import text as sherpa_text
from .lexicon_voice import LexiconExplainer, LexiconVoice
from .loaders import CppLoader
from .recognisers import LexiconVoiceRecogniser
from .rule_fsts import RULE_FSTS
from .voice import ADD_BLANK, NFC, unspoken, with_blanks

_STOPS = {"english": list(".;!?-:"), "chinese": list(".;!?-:。；！？：”")}
_PAUSES = {"english": [","], "chinese": list(",“，、")}


class TtsLexiconExplainer(LexiconExplainer):
    scheme: "TtsLexicon"

    def notes(self, run: Run) -> Iterable[Note]:
        yield from super().notes(run)
        listed = self.values["punctuation"].split()
        for unit in self.as_read(run.text).find_all(sherpa_text.UNIT):
            if unit.text in self.scheme.marks and unit.text not in listed:
                said = message(
                    "tts-lexicon-unlisted-mark",
                    "{mark!q} gives no token, as the punctuation setting does not list it.",
                    mark=unit.text,
                )
                yield Note(unit.text, unit.span, "removed", said)


class TtsLexiconMatcher(Matcher["TtsLexicon"]):
    def produces(self, token: str) -> bool:
        return token in self.files.given["lexicon"].tokens or token in (*self.scheme.marks, " ", "_", "sil", "eos")

    def objection(self) -> str | None:
        return (
            None
            if self.scheme.chinese or " " in self.vocab
            else message("tts-lexicon-no-space", "The vocab has no space token.")
        )


class TtsLexicon(LexiconVoice):
    name = "tts-lexicon"
    title = message("title-tts-lexicon", "Lexicon voice")
    gist = message("gist-tts-lexicon", "each word's phones")
    task = "synthesis"
    summary = message(
        "tts-lexicon-summary", "Each word gets its phones from a lexicon, sentence by sentence (VITS voices)."
    )
    samples = {"vocab": "tts-lexicon-tokens.txt", "lexicon": "english-lexicon.txt"}
    settings = (
        Setting(
            "language",
            "choice",
            None,
            message("tts-lexicon-language", "Choose english for any language other than Chinese."),
            ("english", "chinese"),
        ),
        Setting(
            "punctuation",
            "text",
            None,
            message("tts-lexicon-punctuation", "These marks give a token. Separate them by spaces."),
        ),
        ADD_BLANK,
        NFC,
        RULE_FSTS,
    )
    parts: Parts = (TtsLexiconExplainer, TtsLexiconMatcher, CppLoader, LexiconVoiceRecogniser)

    def defaults(self) -> dict[str, Any]:
        listings = self.files.lexicon.listings if self.files.lexicon else []
        words = [listing.word for listing in listings[:: 1 + len(listings) // 500]]
        chinese = 2 * sum(is_han(word[0]) for word in words) > len(words)
        language = self.chosen.get("language", "chinese" if chinese else "english")
        marks = _STOPS[language] + _PAUSES[language]
        listed = marks if language == "chinese" else [mark for mark in marks if mark in self.vocab]
        return {
            "language": language,
            "punctuation": " ".join(listed),
            "add-blank": self.vocab.text_of.get(0) in ("_", *BLANKS),
        }

    @property
    def chinese(self) -> bool:
        return bool(self.values["language"] == "chinese")

    @cached_property
    def marks(self) -> list[str]:
        return _STOPS[self.values["language"]] + _PAUSES[self.values["language"]]

    def _inserted(self, *texts: str) -> list[Token]:
        """The tokens that sherpa-onnx adds: `sil` and `eos` in Chinese, and the space in English."""
        if self.chinese and "sil" not in self.vocab:
            return []
        for text in texts:
            if text not in self.vocab:
                raise ToolkitStopsError(
                    message("tts-lexicon-lacks", "The vocab lacks the token {token!q}.", token=text), (0, 0)
                )
        return [special(text, self.vocab.id_of[text]) for text in texts]

    def split(self, text: Aligned) -> Iterable[Token]:
        opening = self._inserted("sil") if self.chinese else []
        ending = self._inserted("eos" if self.chinese else " ")
        yield from opening
        for unit in text.find_all(sherpa_text.UNIT):
            yield from self.spell(unit)
            if self.ends_sentence(unit.text):
                yield from (*ending, self.sentence_end, *opening)
        if self.chinese:
            yield from opening + ending

    def stretches(self, line: str) -> list[str]:
        return sherpa_text.UNIT.findall(line)

    def ends_sentence(self, unit: str) -> bool:
        return unit in _STOPS[self.values["language"]]

    def spell(self, text: Aligned) -> Iterable[Token]:
        if text.text in self.marks:
            return self._mark(text) if text.text in self.values["punctuation"].split() else ()
        if not self.lists(text.text):
            return self.unlisted(text.text, text.span)
        return self.listed(text.text, text.span) + ([] if self.chinese else self._inserted(" "))

    def _mark(self, mark: Aligned) -> Iterator[Token]:
        options = (mark.text, "#0", "sil") if self.chinese else (mark.text,)
        if found := next((text for text in options if text in self.vocab), None):
            yield self.token(found, mark.span)
        elif not self.chinese:
            raise ToolkitStopsError(
                message(
                    "tts-lexicon-lacks-mark",
                    "{mark!q} is listed as punctuation, but the vocab lacks it.",
                    mark=mark.text,
                ),
                mark.span,
            )

    def sentences(self, tokens: list[Token]) -> Iterable[list[Token]]:
        sentences = self.divided(tokens)
        last = sentences[-1]
        spoken = [index for index, token in enumerate(last) if token.id is not None]
        if spoken and not self.chinese:
            # sherpa-onnx drops the last token, to remove the space after the last word. A final comma is lost too.
            last[spoken[-1] : spoken[-1] + 1] = unspoken([last[spoken[-1]]])
        return (with_blanks(sentence, self.blank) for sentence in sentences)
