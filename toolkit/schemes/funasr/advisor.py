"""Advice about the seg_dict, in both of FunASR's pipelines."""

from ...messages import message
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.steps.kept_symbols import SYMBOLS, tag_advice
from ...pipeline.steps.pieces import PieceScheme


class FunAsrAdvisor(Advisor[PieceScheme]):
    def explain(self, loss: LostText) -> Advice | None:
        if self.scheme.has_model or self.values.get("punctuation-model"):
            return None
        if self.files.seg_dict is not None:
            return self._unlisted(loss)
        if SYMBOLS.name in self.values and loss.cause == "tag":
            return tag_advice(loss, self.vocab, self.scheme.toolkit, self.values[SYMBOLS.name])
        if loss.source.isascii() and loss.source.isalpha() and self.vocab.has_continued_pieces:
            said = message(
                "funasr-advice-no-seg-dict",
                "{text!q} is lost because no seg_dict was given. With one, FunASR lower-cases each word and splits it "
                "into the vocab's pieces. Add the file seg_dict from the model's folder.",
                text=loss.source,
            )
            return Advice(loss.cause, said)
        return None

    def _unlisted(self, loss: LostText) -> Advice | None:
        word = loss.source.lower()
        is_unlisted = [token.origin for token in loss.tokens] == ["unlisted"] and word not in self.files.given[
            "seg_dict"
        ].tokens_of
        if not is_unlisted or loss.source not in self.vocab or loss.source == "<unk>":
            return None
        said = message(
            "funasr-advice-unlisted",
            "{text!q} is a token, but FunASR looks in the seg_dict first, which lacks it. Add the line {line!q} to "
            "the seg_dict.",
            text=loss.source,
            line=word + " " + loss.source,
        )
        return Advice(loss.cause, said)
