"""Advice in the words of tokenizer_config.json and vocab.json."""

from ...messages import message
from ...pipeline.parts.advisor import Advice, Advisor, Loss
from .scheme import Wav2Vec2


@Wav2Vec2.has
class Wav2Vec2Advisor(Advisor[Wav2Vec2]):
    def explain(self, loss: Loss) -> Advice | None:
        return self._no_delimiter(loss) or self._case(loss)

    def _no_delimiter(self, loss: Loss) -> Advice | None:
        delimiter = self.values["word-delimiter-token"]
        if delimiter in self.vocab or delimiter in self.scheme.added_ids or not loss.source.isspace():
            return None
        if " " in self.vocab:
            advice = message(
                "wav2vec2-rename-space",
                "Transformers writes each space as {token}, but the vocab lists the space itself. Keep the spaces in "
                "the text, and rename that entry of vocab.json to {token}, with the same id.",
                token=delimiter,
            )
        else:
            advice = message(
                "wav2vec2-add-delimiter",
                "Transformers writes each space as {token}, which the vocab lacks. Keep the spaces in the text, or the "
                "model cannot learn where words end. Add {token} to the vocab before training.",
                token=delimiter,
            )
        return Advice("space", advice, keep_fix=False)

    def _case(self, loss: Loss) -> Advice | None:
        source, upper_cases = loss.source, self.values["do-lower-case"]
        if upper_cases and source.upper() != source.lower() and all(map(self.vocab.__contains__, source.lower())):
            advice = message(
                "wav2vec2-upper-cased",
                "{text!q} is upper-cased, because that is what do_lower_case does, and the vocab has small letters. "
                "Set do_lower_case to false in tokenizer_config.json, and write the text in small letters.",
                text=source,
            )
            return Advice("case", advice, keep_fix=False)
        if not upper_cases and loss.cause == "case" and loss.fix == source.upper():
            advice = message(
                "wav2vec2-needs-capitals",
                "{text!q} is in small letters, and the vocab has capitals. Transformers upper-cases the text if "
                "do_lower_case is true in tokenizer_config.json.",
                text=source,
            )
            return Advice("case", advice)
        return None
