"""FunASR's large-dataset pipeline, removed in June 2024, for Paraformer and the punctuation model."""

import re
from collections.abc import Iterable, Iterator

from ...files.companions.lexicon import Lexicon
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.scheme import Run, ToolkitStopsError
from ...pipeline.settings import Setting
from ...results import Span, Token
from .seg_dict import SPELLED, SegDictScheme, between_spaces

_WHITESPACE = re.compile(r"\s+")


class FunAsr(SegDictScheme):
    name = "funasr"
    summary = message(
        "funasr-summary",
        "This is FunASR's older large-dataset pipeline, which it removed in June 2024. Words are looked "
        "up in a seg_dict if there is one.",
    )
    samples = {"vocab": "funasr-tokens.txt", "seg_dict": "seg_dict.txt", "punc_list": "punc-list.txt"}
    accepts = ("seg_dict", "bpe_model", "punc_list")
    settings = (
        Setting(
            "segment",
            "choice",
            "space",
            message("funasr-segment", "Split at whitespace, or by the longest key of the seg_dict."),
            ("space", "longest"),
        ),
        Setting(
            "unlisted",
            "choice",
            "unk",
            message("funasr-unlisted", "Use the rule for hotwords (unk) or the rule for training (spell)."),
            ("unk", "spell"),
        ),
        Setting("punc", "text", None, message("funasr-punc", "Give the punctuation labels, separated by spaces.")),
        Setting(
            "hotwords",
            "text",
            "",
            message("funasr-hotwords", "Give the hotwords to find in the line, separated by spaces."),
        ),
        Setting(
            "seed",
            "number",
            None,
            message("funasr-seed", "Show the hotword ranges that training draws with this seed."),
        ),
    )

    @property
    def spelled(self) -> re.Pattern[str]:
        return SPELLED[self.values["unlisted"]]

    def missing(self) -> str | None:
        if self.values["segment"] == "longest" and self.files.seg_dict is None:
            return message("funasr-needs-seg-dict", "This scheme needs a seg_dict for segment=longest.")
        return super().missing()

    def rewrite(self, text: Aligned) -> Aligned:
        return text.sub(_WHITESPACE, "").recase(str.lower) if self.values["segment"] == "longest" else text

    def split(self, text: Aligned) -> Iterable[Token]:
        tokens = self.tokens(text)
        return tokens if self.vad_index(tokens) is None else tokens[:-1]

    def tokens(self, text: Aligned) -> list[Token]:
        words = self._words(text)
        if self.has_model:
            spaced = (part for word, span in words for part in (word, Aligned.spanning(" ", (span[1], span[1]))))
            pieces = list(self.pieces(Aligned.join(spaced)[:-1]))
            if self.files.seg_dict is None:
                return pieces
            words = ((Aligned.spanning(piece.text, piece.span), piece.span) for piece in pieces if piece.span)
        return [token for word, span in words for token in self.look_up(word, span)]

    def _words(self, text: Aligned) -> Iterator[tuple[Aligned, Span]]:
        if self.values["segment"] == "longest":
            words = text.divide(_longest_matches(text.text, self.files.given["seg_dict"]))
        elif self.values["unlisted"] == "spell":
            return between_spaces(text)
        else:
            words = text.words()
        return ((word, word.span) for word in words)

    def vad_index(self, tokens: list[Token]) -> int | None:
        if self.values["punc"] is None or not tokens or not as_seen(tokens[-1]).startswith("vad:"):
            return None
        try:
            return int(tokens[-1].text.removeprefix("vad:") or -1)
        except ValueError:
            reason = message("funasr-vad", "{token!q} must be vad: followed by a number.", token=tokens[-1].text)
            raise ToolkitStopsError(reason, tokens[-1].span or (0, 0)) from None

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        run = super().assemble(text, tokens)
        if None in self.punc_ids():
            return run._replace(
                outcome="error",
                reason=message("funasr-no-underscore", "The punctuation list has no _ for an unlisted label."),
            )
        return run

    def punc_ids(self) -> list[int | None]:
        if self.values["punc"] is None or self.files.punc_list is None:
            return []
        position = {label: index for index, label in enumerate(self.files.punc_list.labels)}
        return [position.get(label, position.get("_")) for label in self.values["punc"].split()]


def as_seen(token: Token) -> str:
    """The token as the toolkit holds it, after the seg_dict."""
    return "<unk>" if token.origin == "unlisted" else token.text


def _longest_matches(text: str, seg_dict: Lexicon) -> Iterator[str]:
    position = 0
    while position < len(text):
        options = (text[position : position + n] for n in seg_dict.word_lengths.get(text[position], ()))
        word = next((option for option in options if option in seg_dict.tokens_of), text[position])
        yield word
        position += len(word)
