"""FunASR's large-dataset pipeline, removed in June 2024, for Paraformer and the punctuation model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...errors import quote
from ...files.lexicon import Lexicon
from ...results import Outcome, Span, Token
from ..aligned import Aligned
from ..base import CHINESE, ENGLISH, Run, ToolkitStopsError, is_letter_or_mark
from ..parts import Decoder, Matcher, Splitter
from ..pieces import PieceExplainer, PieceScheme
from ..settings import Setting
from . import hotword_spans
from .loader import FunAsrLoader
from .postprocess import postprocess

_WHITESPACE = re.compile(r"\s+")
_BETWEEN_SPACES = re.compile(r"(?:^|(?<= ))[^ ]*")
_SPELLED = {"unk": re.compile(r"[\u4e00-\u9fa50-9]+$"), "spell": re.compile(r"[\u4e00-\u9fa5A-Za-z0-9]")}


class FunAsr(PieceScheme):
    name = "funasr"
    toolkit = "FunASR"
    summary = (
        "FunASR's older large-dataset pipeline, which it removed in June 2024. "
        "Words are looked up in a seg_dict if there is one."
    )
    samples = {"vocab": "funasr-tokens.txt", "seg_dict": "seg_dict.txt", "punc_list": "punc-list.txt"}
    accepts = ("seg_dict", "bpe_model", "punc_list")
    on_unknown: Outcome = "unk"
    settings = (
        Setting(
            "segment",
            "choice",
            "space",
            "Split at whitespace, or by longest seg_dict key.",
            ("space", "longest"),
        ),
        Setting(
            "unlisted",
            "choice",
            "unk",
            "The rule for hotwords (unk) or for training (spell).",
            ("unk", "spell"),
        ),
        Setting("punc", "text", None, "Punctuation labels, separated by spaces."),
        Setting("hotwords", "text", "", "Hotwords to find in the line, separated by spaces."),
        Setting("seed", "number", None, "Show the hotword ranges that training draws with this seed."),
    )

    def missing(self) -> str | None:
        if self.values["segment"] == "longest" and self.files.seg_dict is None:
            return "needs a seg_dict for segment=longest"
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
            line = text.strip()
            # An empty word is blamed on the space after it.
            return (
                (
                    line[m.start() : m.end()],
                    line.span_of(m.start(), min(len(line), max(m.end(), m.start() + 1))),
                )
                for m in _BETWEEN_SPACES.finditer(line.text)
            )
        else:
            words = text.words()
        return ((word, word.span) for word in words)

    def look_up(self, word: Aligned, span: Span) -> list[Token]:
        if (seg_dict := self.files.seg_dict) is None:
            return [self.token(word.text, span)]
        lower = word.recase(str.lower)
        if lower.text in seg_dict.tokens_of or not _SPELLED[self.values["unlisted"]].match(lower.text):
            return self._listed(lower, span, word.text)
        return [t for i, (char, at) in enumerate(lower.chars()) for t in self._listed(lower[i : i + 1], at, char)]

    def _listed(self, word: Aligned, span: Span, as_typed: str) -> list[Token]:
        pieces = self.files.given["seg_dict"].tokens_of.get(word.text)
        if pieces is None:
            return [self.unknown(as_typed, span, "unlisted")]
        bare = [piece.removesuffix("@@") for piece in pieces]
        spells_word = all(bare) and "".join(bare) == word.text
        spans = [part.span for part in word.divide(bare)] if spells_word else [span] * len(pieces)
        return [
            self.unknown(as_typed, at, "unlisted") if piece == "<unk>" else self.token(piece, at, "lexicon")
            for piece, at in zip(pieces, spans, strict=True)
        ]

    def vad_index(self, tokens: list[Token]) -> int | None:
        if self.values["punc"] is None or not tokens or not _as_seen(tokens[-1]).startswith("vad:"):
            return None
        try:
            return int(tokens[-1].text.removeprefix("vad:") or -1)
        except ValueError:
            reason = f"{quote(tokens[-1].text)} is not vad: and a number"
            raise ToolkitStopsError(reason, tokens[-1].span or (0, 0)) from None

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        run = super().assemble(text, tokens)
        if None in self.punc_ids():
            return run._replace(outcome="error", reason="the punctuation list has no _ for an unlisted label")
        return run

    def punc_ids(self) -> list[int | None]:
        if self.values["punc"] is None or self.files.punc_list is None:
            return []
        position = {label: index for index, label in enumerate(self.files.punc_list.labels)}
        return [position.get(label, position.get("_")) for label in self.values["punc"].split()]


@FunAsr.has
class FunAsrMatcher(Matcher[FunAsr]):
    typical = (" ".join(CHINESE), ENGLISH, ENGLISH.upper())

    def produces(self, token: str) -> bool:
        if self.scheme.has_model:
            return self.scheme.is_piece(token)
        if self.files.seg_dict is not None and token in self.files.seg_dict.tokens:
            return True
        word = token.removesuffix("@@").replace("'", "")
        return (word.isascii() and word.islower() and word.isalpha()) or is_letter_or_mark(token)


FunAsr.has(FunAsrLoader)


@FunAsr.has
class FunAsrExplainer(PieceExplainer):
    scheme: FunAsr

    def as_read(self, text: str) -> Aligned:
        read = super().as_read(text)
        return read.recase(str.lower) if self.files.seg_dict else read

    def extras(self, run: Run) -> dict[str, Any]:
        extras: dict[str, Any] = {}
        if self.values["punc"] is not None and run.outcome != "error":
            extras["vad_index"] = self.scheme.vad_index(self.scheme.tokens(self.scheme.rewrite(Aligned.of(run.text))))
            if self.files.punc_list is not None:
                extras["punc_ids"] = self.scheme.punc_ids()
        if hotwords := self.values["hotwords"].split():
            spelled = [
                [_as_seen(token) for char in word for token in self.scheme.look_up(Aligned.of(char), (0, 1))]
                for word in hotwords
            ]
            texts = [*map(_as_seen, run.tokens)]
            extras["hotword_spans"] = hotword_spans.true_spans(texts, spelled)
            extras["toolkit_hotword_span"] = hotword_spans.toolkit_span(texts, spelled)
        if self.values["seed"] is not None:
            extras["sampled_spans"] = hotword_spans.sampled_spans(len(run.tokens), self.values["seed"])
        return extras

    def caveats(self, run: Run) -> Iterable[str]:
        if (
            run.lost
            and not (self.files.seg_dict or self.scheme.has_model)
            and any("@@" in t for t in self.vocab.sample)
        ):
            yield "A vocab with @@ pieces comes with a seg_dict, which splits words. Add it before you change the text."
        extras = self.extras(run) if self.values["hotwords"] else {}
        if (used := extras.get("toolkit_hotword_span")) and used not in extras["hotword_spans"]:
            yield (
                f"FunASR takes a character offset for a token index, so it marks tokens {used[0]} to {used[1]} "
                "as the hotword, which is not where the hotword is."
            )


@FunAsr.has
class FunAsrDecoder(Decoder[FunAsr]):
    def detokenize(self, texts: list[str]) -> str:
        return postprocess(texts)


@FunAsr.has
class FunAsrSplitter(Splitter[FunAsr]):
    def units(self, line: str) -> Sequence[str]:
        by_word = self.values["segment"] == "space" and self.values["unlisted"] == "unk"
        return line.split() if by_word and self.values["punc"] is None and not self.scheme.has_model else (line,)


def _as_seen(token: Token) -> str:
    """The token as the toolkit holds it, after the seg_dict."""
    return "<unk>" if token.origin == "unlisted" else token.text


def _longest_matches(text: str, seg_dict: Lexicon) -> Iterator[str]:
    position = 0
    while position < len(text):
        options = (text[position : position + n] for n in seg_dict.word_lengths.get(text[position], ()))
        word = next((option for option in options if option in seg_dict.tokens_of), text[position])
        yield word
        position += len(word)
