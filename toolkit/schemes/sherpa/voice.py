"""What sherpa-onnx's text-to-speech front ends have in common."""

from collections.abc import Iterable
from functools import cached_property

from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.general import Explainer
from ...pipeline.scheme import Run, Scheme, special
from ...pipeline.settings import Setting
from ...results import Outcome, Token
from . import text as sherpa_text

NFC = Setting(
    "nfc", "flag", True, message("voice-nfc", "Compose the text first, as sherpa-onnx 2.0.4 does and 1.13 does not.")
)
ADD_BLANK = Setting("add-blank", "flag", None, message("tts-lexicon-blank", "Put id 0 around every token."))


class Voice(Scheme):
    toolkit = "sherpa-onnx"
    on_unknown: Outcome = "skipped"

    def sentences(self, tokens: list[Token]) -> Iterable[list[Token]]:
        """Every token in its sentence, unknown ones too, with the inserted ones around them."""
        raise NotImplementedError

    def stretches(self, line: str) -> list[str]:
        """The parts of a line that get their tokens on their own."""
        raise NotImplementedError

    def spell(self, text: Aligned) -> Iterable[Token]:
        """The tokens of a stretch in the middle of a sentence."""
        raise NotImplementedError

    def ends_sentence(self, unit: str) -> bool:
        raise NotImplementedError

    @cached_property
    def blank(self) -> list[Token]:
        return [special("<blank>", 0)] if self.values["add-blank"] else []

    def folded(self, text: str) -> str:
        """With the characters that are read as others replaced, one for one."""
        return sherpa_text.ascii_lower(text)

    def rewrite(self, text: Aligned) -> Aligned:
        return (sherpa_text.composed(text) if self.values["nfc"] else text).recase(self.folded)

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        sentences = list(self.sentences(tokens))
        run = super().assemble(text, [token for sentence in sentences for token in sentence])
        return run._replace(sentences=[each for each in sentences if any(t.id is not None for t in each)])


@Voice.has
class VoiceExplainer(Explainer[Voice]):
    def caveats(self, run: Run) -> Iterable[str]:
        if sherpa_text.composed(Aligned.of(run.text)).text != run.text:
            yield message(
                "voice-not-composed",
                "This text is not composed (NFC), so versions differ: sherpa-onnx 1.13 takes it as it is "
                "(nfc=false) and 2.0.4 composes it first (nfc=true).",
            )


def with_blanks(tokens: list[Token], blank: list[Token], opens: bool = True) -> list[Token]:
    if all(token.id is None for token in tokens):
        return tokens
    spaced = [part for token in tokens for part in ((token,) if token.id is None else (token, *blank))]
    return blank + spaced if opens else spaced


def unspoken(tokens: Iterable[Token]) -> list[Token]:
    """What remains to be shown of tokens that the toolkit throws away."""
    return [
        token._replace(id=None, status="oov", origin="unspoken") if token.status == "ok" else token
        for token in tokens
        if token.status != "special"
    ]
