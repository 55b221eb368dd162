"""icefall's byte-level BPE, as its recipes prepare a transcript for training."""

from collections.abc import Iterable
from typing import Any

from ...files.model.folder import Folder
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.evidence import has_files, lacks_file, roles, vocab_of
from ...pipeline.parts.explainer import Explainer
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.placed import Place
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...pipeline.parts.splitter import CharacterSplitter
from ...pipeline.scheme import CHINESE, Parts
from ...pipeline.steps.byte_alphabet import CJK, WORD, as_bytes, from_bytes, is_byte_level
from ...pipeline.steps.pieces import PieceScheme
from ...results import Outcome, Token
from ..sherpa.loaders import CppLoader


class ByteBpeDecoder(Decoder["ByteBpe"]):
    def detokenize(self, texts: list[str]) -> str:
        return from_bytes([" " if text == "<unk>" else text for text in texts if text not in ("<blk>", "<sos/eos>")])


class ByteBpeAdvisor(Advisor["ByteBpe"]):
    def explain(self, loss: LostText) -> Advice | None:
        if loss.cause not in ("absent", "script", "byte-fallback") or loss.fix is not None:
            return None
        said = message(
            "bbpe-unseen-byte",
            "{text!q} has a byte that was not in the text from which the BPE model was trained, so icefall gives "
            "that byte <unk>. Use another word, or train bbpe.model and the model again on text that has it.",
            text=loss.source,
        )
        return Advice("absent", said)


class ByteBpeMatcher(Matcher["ByteBpe"]):
    typical = (CHINESE,)
    is_unmistakable = True

    def produces(self, token: str) -> bool:
        return not self.scheme.has_model or self.scheme.is_piece(token)

    def objection(self) -> str | None:
        if not is_byte_level(self.vocab):
            return message("bbpe-not-bytes", "The vocab is not written in icefall's letters for bytes.")
        return super().objection()


class ByteBpeSplitter(CharacterSplitter["ByteBpe"]):
    def place_of(self, char: str) -> Place:
        if not self.scheme.model.splits_word_by_word:
            return "whole line"
        return "gap" if char.isspace() else "alone" if CJK.match(char) else "in word"


class ByteBpeRecogniser(Recogniser):
    """It knows icefall's lang folder. A folder with an ONNX model is left to sherpa-onnx's recogniser."""

    priority = 110

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        model, vocab = folder.named("bbpe.model"), vocab_of(folder, "tokens.txt")
        if model is None or any(folder.onnx()):
            return None
        obstacle = None if vocab else lacks_file("tokens.txt")
        seen = has_files("icefall", model)
        return Claim("icefall", ("bbpe",), [seen], [], roles(vocab, model), obstacle=obstacle, takes="hotwords")


class ByteBpe(PieceScheme):
    name = "bbpe"
    toolkit = "icefall"
    title = message("title-bbpe", "Byte pieces")
    gist = message("gist-bbpe", "icefall's byte-level BPE")
    task = "recognition"
    summary = message("summary-bbpe", "The upper-cased text is written as bytes, which go to SentencePiece.")
    samples = {"vocab": "bbpe-tokens.txt", "bpe_model": "bbpe.model"}
    needs = ("bpe_model",)
    on_unknown: Outcome = "unk"
    # It has the plain Explainer, because the model's normalizer sees only the letters for bytes.
    parts: Parts = (
        ByteBpeDecoder,
        Explainer,
        ByteBpeAdvisor,
        ByteBpeMatcher,
        ByteBpeSplitter,
        CppLoader,
        ByteBpeRecogniser,
    )

    def rewrite(self, text: Aligned) -> Aligned:
        return text.recase(str.upper)

    def split(self, text: Aligned) -> Iterable[Token]:
        parts = []
        for word in text.find_all(WORD):
            parts += [Aligned.spanning(" ", word.span_of(0, 0)), as_bytes(word)]
        return self.pieces(Aligned.join(parts[1:]))
