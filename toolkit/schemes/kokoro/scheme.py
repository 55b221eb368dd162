"""Kokoro.create, up to the ids that it gives the model."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.scheme import Run, ToolkitStopsError, special
from ...pipeline.settings import Setting
from ...pipeline.steps.espeak.process import Espeak
from ...pipeline.steps.espeak.voice import PHONEMES, PhonemeVoice
from ...results import Token
from .batches import LIMIT, batches

EDGE = special("$", 0)

_SPACE = re.compile(r"\s")


class Kokoro(PhonemeVoice):
    name = "kokoro"
    toolkit = "kokoro-onnx"
    summary = message("kokoro-summary", "espeak-ng turns the text into phonemes, and id 0 stands at both ends.")
    samples = {"vocab": "kokoro-config.json"}
    libraries = ("phonemizer", "espeakng_loader")
    espeak = Espeak("kokoro")
    settings = (
        Setting("language", "text", "en-us", message("kokoro-language", "espeak-ng reads the text in this language.")),
        Setting("batches", "flag", True, message("kokoro-batches", "Cut a long text into batches of 510 phonemes.")),
        PHONEMES,
    )

    @property
    def voice(self) -> str:
        return str(self.values["language"])

    def split(self, text: Aligned) -> Iterable[Token]:
        """The unknowns of espeak-ng's output are gone before the spaces are tidied, and typed ones only after."""
        if self.is_typed(text.text):
            return _tidied(self.typed(text.sub(_SPACE, " ")), lambda token: False)
        said = (token for token in self.said(self.say(text)) if token.status == "ok" or not token.text.isspace())
        return _tidied(said, lambda token: token.status == "oov")

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        run = super().assemble(text, tokens)
        if not text.strip():
            return run
        if all(token.status == "oov" for token in tokens):
            reason = message("kokoro-nothing", "The text gives no phoneme that the model knows.")
            if tokens:
                return run._replace(outcome="error", reason=reason)
            raise ToolkitStopsError(reason, (0, len(text)))
        counted = [at for at, token in enumerate(tokens) if token.status == "ok" or self.is_typed(text)]
        if len(counted) <= LIMIT:
            return run._replace(tokens=[EDGE, *tokens, EDGE])
        if not self.values["batches"]:
            reason = message(
                "kokoro-too-long",
                "The text has {count:,} phonemes, and one pass of the model takes {limit}.",
                count=len(counted),
                limit=LIMIT,
            )
            start = (tokens[counted[LIMIT]].span or (0, 0))[0]
            excess = Token(text[start:], None, (start, len(text)), "oov", "unspoken")
            return Run(text, tokens, [excess], "error", reason)
        passes = [[EDGE, *batch, EDGE] for batch in self._batches(tokens, counted)]
        return run._replace(tokens=[*chain(*passes)], sentences=passes)

    def _batches(self, tokens: list[Token], counted: list[int]) -> Iterator[list[Token]]:
        done, ends = 0, [*counted[1:], len(tokens)]
        for pieces in batches("".join(tokens[at].text for at in counted)):
            batch: list[Token] = []
            for start, end in pieces:
                gap = tokens[done : counted[start]]
                if not batch:
                    gap = [token for token in gap if token.text != " "]
                elif not gap:  # a piece that was cut in the middle of a word
                    gap = [special(" ", self.vocab.id_of[" "])] if " " in self.vocab else []
                done = ends[end - 1]
                batch += gap + tokens[counted[start] : done]
            yield batch


def _tidied(tokens: Iterable[Token], is_gone: Callable[[Token], bool]) -> list[Token]:
    """With no space at either end, and none after another."""
    kept: list[Token] = []
    last = None  # the place of the last token that counts
    for token in tokens:
        if token.text != " " or (last is not None and kept[last].text != " "):
            last = last if is_gone(token) else len(kept)
            kept.append(token)
    if last is not None and kept[last].text == " ":
        del kept[last]
    return kept
