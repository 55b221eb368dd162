"""Remedies in the words of WeNet's train.yaml."""

from ...messages import message
from ...pipeline.parts.advisor import Advice, Advisor, Loss
from ...pipeline.steps.upper_casing import needs_lower_case
from .scheme import TAG, WeNet


@WeNet.has
class WeNetAdvisor(Advisor[WeNet]):
    def explain(self, loss: Loss) -> Advice | None:
        if loss.cause == "tag":
            return Advice("tag", self._tag(loss.source), keep_fix=False) if TAG.fullmatch(loss.source) else None
        if (self.scheme.has_model or self.values["split-tags"]) and needs_lower_case(loss, self.vocab):
            return Advice("case", self._upper_cased(loss.source), keep_fix=False)
        return None

    def _upper_cased(self, text: str) -> str:
        if self.scheme.has_model:
            return message(
                "wenet-advice-upper",
                "WeNet upper-cases {text!q} before the BPE model, and the vocab has these letters only in lower case. "
                "Neither retyping nor a setting can help. Train the BPE model and units.txt on upper-case text.",
                text=text,
            )
        return message(
            "wenet-advice-upper-symbols",
            "WeNet upper-cases {text!q} because non_lang_syms_path is set, and the vocab has these letters only in "
            "lower case. Set non_lang_syms_path to null, or write units.txt in upper case.",
            text=text,
        )

    def _tag(self, text: str) -> str:
        named = {"text": text, "symbol": text.upper()}  # WeNet looks for its symbols in the upper-cased line
        if text.upper() in self.values["non-lang-syms"]:
            return message(
                "wenet-advice-tag-absent",
                "WeNet keeps {text!q} whole, but units.txt lacks {symbol!q}. Remove the tag from the text, or add "
                "that token before training.",
                **named,
            )
        if text.upper() in self.vocab:
            return message(
                "wenet-advice-tag-unlisted",
                "WeNet splits {text!q} like other text. To keep it whole, put the line {symbol!q} in the file that "
                "non_lang_syms_path names.",
                **named,
            )
        return message(
            "wenet-advice-tag",
            "WeNet splits the tag {text!q} like other text. Remove it from the text. To train with it, put the line "
            "{symbol!q} in the file that non_lang_syms_path names, and add it to units.txt.",
            **named,
        )
