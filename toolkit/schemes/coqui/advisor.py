"""Advice in the words of Coqui's config.json."""

from ...messages import message
from ...pipeline.parts.advisor import Advice, Advisor, LostText
from ...pipeline.scheme import Scheme


class CoquiAdvisor(Advisor[Scheme]):
    def explain(self, loss: LostText) -> Advice | None:
        if not loss.tokens or loss.tokens[0].origin == "refused":
            return None
        named = {"text": loss.source, "cleaner": self.values["text-cleaner"]}
        lost = "".join(token.text for token in loss.tokens)
        has_capitals = lost != lost.upper() and all(map(self.vocab.__contains__, lost.upper()))
        has_small_letters = any(len(text) == 1 and text.islower() for text in self.vocab.texts)
        if has_capitals and not has_small_letters and loss.fix is None:
            advice = message(
                "coqui-lower-cased",
                "{text!q} is in the vocab only as capitals, but {cleaner} lower-cases the text. Choose a text_cleaner "
                "that keeps the case, such as no_cleaners, and write capitals.",
                **named,
            )
            return Advice("case", advice, keep_fix=False)
        if loss.cause == "digit":
            advice = message(
                "coqui-digits",
                "{text!q} is discarded, because the text_cleaner does not spell it out and the vocab lacks it. "
                "Write numbers as they are spoken. For English, the text_cleaner english_cleaners does that.",
                **named,
            )
            return Advice("digit", advice)
        if loss.cause == "absent":
            advice = message(
                "coqui-absent",
                "{text!q} is discarded, because it is not under characters or punctuations in config.json. Spell it "
                "with characters that the voice has. Before training you can add it there, but that moves other ids, "
                "so a trained voice must be trained again.",
                **named,
            )
            return Advice("absent", advice)
        return None
