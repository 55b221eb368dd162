"""The parts that the phoneme voices have in common."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import regex

from ....messages import message
from ....results import Note, Token
from ...parts.explainer import Explainer
from ...parts.matcher import Matcher
from ...parts.splitter import Splitter
from ...phonemes import has_phonemes
from ...scheme import Run
from .voice import Phonemes, VoiceType

if TYPE_CHECKING:
    from ...parts.chunks import Chunk, RowOf, Units

_SPEAKABLE = regex.compile(r"[\p{L}\p{N}\p{S}]")
_LINES_A_CALL = 100


class PhonemeExplainer(Explainer[VoiceType]):
    def notes(self, run: Run) -> Iterable[Note]:
        if self.scheme.uses_espeak and any(token.origin == "lexicon" for token in run.tokens):
            step = message(
                "espeak-step",
                "espeak-ng turns the text into phonemes with its voice {voice!q}, so the tokens are sounds.",
                voice=self.scheme.voice,
            )
            yield Note(run.text, (0, len(run.text)), "rewritten", step)
        linked = {at for span in {t.span for t in (*run.tokens, *run.lost)} if span for at in range(*span)}
        silent = [at for at, char in enumerate(run.text) if at not in linked and _SPEAKABLE.match(char)]
        for _, neighbours in groupby(enumerate(silent), lambda pair: pair[1] - pair[0]):
            places = [at for _, at in neighbours]
            source = run.text[places[0] : places[-1] + 1]
            said = message("espeak-silent", "{text!q} gives no phonemes, so it is not spoken.", text=source)
            yield Note(source, (places[0], places[-1] + 1), "removed", said)


class PhonemeMatcher(Matcher[VoiceType]):
    typical = (Phonemes("ðə kwˈɪk bɹˈaʊn fˈɒks dʒˈʌmps ˌəʊvə ðə lˈeɪzi dˈɒɡ"),)

    def produces(self, token: str) -> bool:
        return len(token) == 1

    def objection(self) -> str | None:
        return None if has_phonemes(self.vocab) else message("espeak-no-phonemes", "The vocab is not one of phonemes.")


class PhonemeSplitter(Splitter[VoiceType]):
    """Many lines are phonemized in one call. A line that loses nothing needs no links, so its phonemes are its units.

    A unit is a line, or a tuple that `tokens_of` knows.
    """

    def split(self, chunk: "Chunk", row_of: "RowOf") -> "Units":
        from ...parts.chunks import split_by_line

        lines = [*dict.fromkeys(chunk.texts)] if self.scheme.uses_espeak else []
        said: dict[str, object] = {}
        for start in range(0, len(lines), _LINES_A_CALL):
            batch = lines[start : start + _LINES_A_CALL]
            said.update(zip(batch, self.scheme.espeak.phonemize(self.scheme.voice, batch), strict=True))

        def units(line: str) -> Sequence[Hashable]:
            phonemes = said.get(line)
            return (isinstance(phonemes, str) and self.clean_units(line, phonemes)) or (line,)

        return split_by_line(chunk, units, row_of)

    def run_unit(self, unit: Any) -> Run:
        return self.scheme.run(unit) if isinstance(unit, str) else Run("", self.tokens_of(*unit), [], "ok")

    def clean_units(self, line: str, phonemes: str) -> Sequence[Hashable]:
        """The units of a line that loses nothing. It is empty if the line must be run as a whole."""
        raise NotImplementedError

    def tokens_of(self, phonemes: str) -> list[Token]:
        raise NotImplementedError
