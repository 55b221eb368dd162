"""The part of a scheme that says what a user should know about a line, besides its losses."""

from collections.abc import Iterable
from typing import Any

from ...messages import Message, message, plural, quote
from ...results import Note, Token
from ..aligned import Aligned
from ..scheme import Part, Run, SchemeType


class Explainer(Part[SchemeType]):
    def as_read(self, text: str) -> Aligned:
        """The line after every rewrite, also those inside a library."""
        return self.scheme.rewrite(Aligned.of(text))

    def notes(self, run: Run) -> Iterable[Note]:
        """Choices that the toolkit made. Rewrites are found from `as_read`."""
        return ()

    def extras(self, run: Run) -> dict[str, Any]:
        return {}

    def caveats(self, run: Run) -> Iterable[str]:
        """Sentences that a user should read beside this result."""
        if run.approximate:
            yield message(
                "caveat-approximate",
                "This result is approximate, because the BPE model (bpe.model) is missing. The text was only compared "
                "with the characters of the vocab, so the parts shown are not the model's pieces and have no ids.",
            )

    def headline(self, run: Run) -> str:
        """What the toolkit does with the line, in plain words and with no final full stop."""
        action = self._estimate(run) if run.approximate else self.action(run)
        return (
            message("headline-reasoned", "{reason} {action}", reason=run.reason, action=action)
            if run.reason
            else action
        )

    def sentence(self, run: Run) -> Message:
        return message("headline-sentence", "{headline}.", headline=self.headline(run))

    def action(self, run: Run) -> Message:
        toolkit = self.scheme.toolkit
        if run.outcome == "ok":
            return message("headline-ok", "{toolkit} encodes the whole line", toolkit=toolkit)
        if run.outcome == "dropped":
            return message("headline-dropped", "{toolkit} drops the whole line", toolkit=toolkit)
        if run.outcome == "error":
            return message("headline-error", "{toolkit} raises an error", toolkit=toolkit)
        named = {"toolkit": toolkit, "lost": name_losses(run)}
        if run.outcome == "skipped":
            return message("headline-skipped", "{toolkit} leaves out {lost} and carries on", **named)
        if (stand_in := self.vocab.text_of.get(self.scheme.stand_in or 0, "")) == " ":
            return message("headline-space", "{toolkit} turns {lost} into a space", **named)
        return message("headline-unk", "{toolkit} turns {lost} into {token}", token=stand_in, **named)

    def _estimate(self, run: Run) -> Message:
        if run.outcome == "ok" and run.tokens:
            return message(
                "headline-approximate-ok",
                "The vocab has every character of the line, but without the BPE model this is approximate",
            )
        return message(
            "headline-approximate", "{action}, but without the BPE model this is approximate", action=self.action(run)
        )


def name_losses(run: Run) -> str:
    if (last := run.lost[-1:]) and last[0].origin == "excess" and last[0].span:
        return quote(run.text[slice(*last[0].span)], 12)
    if len(run.lost) == 1 or all(token.origin == "deleted" for token in run.lost):
        return _first_few(_joined_where_they_touch(run.lost))
    if run.approximate:
        return _first_few([token.text for token in run.lost])
    return plural("headline-tokens", "{count:,} token", "{count:,} tokens", len(run.lost))


def _joined_where_they_touch(tokens: list[Token]) -> list[str]:
    texts: list[str] = []
    end = None
    for token in tokens:
        if token.span and token.span[0] == end:
            texts[-1] += token.text
        else:
            texts.append(token.text)
        end = token.span[1] if token.span else None
    return [*dict.fromkeys(texts)]


def _first_few(texts: list[str]) -> str:
    return ", ".join(quote(text, 12) for text in texts[:3]) + (", …" if texts[3:] else "")
