"""sherpa-onnx's front end for the voices whose metadata has `jieba`, which are most Mandarin voices."""

from collections.abc import Iterable
from itertools import pairwise

from ...messages import message
from ...pipeline.scheme import Parts, Run
from ...results import Note, Span
from .lexicon_voice import LexiconExplainer
from .phrases import PhraseVoice
from .recognisers import PhraseVoiceRecogniser
from .rule_fsts import RULE_FSTS
from .voice import ADD_BLANK, NFC

_READ_AS = str.maketrans("：、；.?!", "，，，。？！")


class TtsPhraseExplainer(LexiconExplainer):
    scheme: "TtsPhrase"

    def notes(self, run: Run) -> Iterable[Note]:
        yield from super().notes(run)
        text = self.as_read(run.text)
        for _, place in sorted({*PhraseVoice.units(self.scheme, text.text)} - {*self.scheme.units(text.text)}):
            span = text.span_of(*place)
            said = message(
                "phrase-second-mark",
                "{mark!q} gives no token, because it follows another mark.",
                mark=run.text[slice(*span)],
            )
            yield Note(run.text[slice(*span)], span, "removed", said)


class TtsPhrase(PhraseVoice):
    name = "tts-phrase"
    title = message("title-tts-phrase", "Phrase voice")
    gist = message("gist-tts-phrase", "the longest phrase first")
    task = "synthesis"
    summary = message("summary-tts-phrase", "The longest phrase of the lexicon gives its phones (Mandarin voices).")
    samples = {"vocab": "tts-phrase-tokens.txt", "lexicon": "tts-phrase-lexicon.txt"}
    settings = (ADD_BLANK, NFC, RULE_FSTS)
    stops = frozenset(",.!?:\"'，。！？“”‘’")
    twins = (",，", ".。", "!！", "?？", ":：", '"“', '"”', "'‘", "'’", ";；")
    fallbacks = (";,",)
    parts: Parts = (TtsPhraseExplainer, PhraseVoiceRecogniser)

    def folded(self, text: str) -> str:
        return text.translate(_READ_AS)

    def units(self, text: str) -> list[tuple[str, Span]]:
        """Of several marks in a row, only the first is read."""
        units, stops = super().units(text), self.stops
        return units[:1] + [unit for before, unit in pairwise(units) if unit[0] not in stops or before[0] not in stops]
