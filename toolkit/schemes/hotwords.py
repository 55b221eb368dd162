"""What a sherpa-onnx recognizer does with a line of its hotwords file."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from toolkit.errors import quote
from toolkit.files.bpe_model import BpeModel
from toolkit.files.keyword_list import leading_number
from toolkit.results import Outcome, Token
from toolkit.schemes import sherpa_text
from toolkit.schemes.aligned import Aligned
from toolkit.schemes.base import Run, Scheme, ToolkitStopsError, is_han, is_letter_or_mark
from toolkit.schemes.settings import Setting


class Hotwords(Scheme):
    name = "hotwords"
    toolkit = "sherpa-onnx"
    summary = "A line of a recognizer's hotwords file, with an optional :boost at its end."
    samples = {"vocab": "mixed-tokens.txt", "bpe_model": "bpe.model"}
    accepts = ("bpe_model",)
    loader = "sherpa-cpp"
    keyword_file = "boosted"
    on_unknown: Outcome = "dropped"
    settings = (Setting("unit", "choice", None, "The recognizer's modeling_unit.", ("cjkchar", "bpe", "cjkchar+bpe")),)

    def defaults(self) -> dict[str, Any]:
        return {"unit": "cjkchar+bpe" if self.files.bpe_model else "cjkchar"}

    def missing(self) -> str | None:
        if "bpe" in self.values["unit"] and self.files.bpe_model is None:
            return f"needs a BPE model for unit={self.values['unit']}"
        return None

    def split(self, text: Aligned) -> Iterable[Token]:
        unit = self.values["unit"]
        for word in _phrase(text):
            for part in [word] if unit == "bpe" else word.find_all(sherpa_text.UNIT):
                first = part.text[0]
                if unit == "bpe" or (unit == "cjkchar+bpe" and first.isascii() and first.isalpha()):
                    yield from self._pieces(part)
                else:
                    yield self.token(part.text, part.span)

    def _pieces(self, word: Aligned) -> Iterator[Token]:
        model: BpeModel = self.files.given["bpe_model"]
        marked = Aligned.join([Aligned.spanning("▁", word.span_of(0, 0)), word])
        for part in marked.cut(_best_split(marked.text, model)):
            if part.text in model.pieces:
                yield self.token(part.text, part.span, "model")
            elif "<0x00>" in model.pieces:
                yield from (self.token(f"<0x{byte:02X}>", part.span, "model") for byte in part.text.encode())
            else:
                yield self.unknown(part.text, part.span)

    def extras(self, run: Run) -> dict[str, Any]:
        boosts = [word for word in sherpa_text.WORD.findall(run.text) if word.startswith(":")]
        return {"boost": leading_number(boosts[-1][1:])} if boosts else {}

    def verdict(self, run: Run) -> str:
        return super().verdict(run).replace("drops the whole line", "rejects the hotword", 1)

    def caveats(self, run: Run) -> Iterable[str]:
        model = self.files.bpe_model
        if model and any(self._reaches_model(token) and token.text not in model.pieces for token in run.lost):
            yield "The BPE model does not know this text, so sherpa-onnx 2.0.4 uses none of the file's hotwords."

    def _reaches_model(self, token: Token) -> bool:
        is_letter = token.text.isascii() and token.text.isalpha()
        return bool(self.values["unit"] == "bpe" or (self.values["unit"] == "cjkchar+bpe" and is_letter))

    def produces(self, token: str) -> bool:
        model = self.files.bpe_model
        return is_letter_or_mark(token) if model is None else token in model.pieces or is_han(token)

    def units(self, line: str) -> Sequence[str]:
        if ":" in line:  # perhaps a boost
            return (line,)
        return (sherpa_text.WORD if self.values["unit"] == "bpe" else sherpa_text.UNIT).findall(line)


def _phrase(text: Aligned) -> Iterator[Aligned]:
    boost = None
    for word in text.find_all(sherpa_text.WORD):
        if word.text.startswith(":"):
            boost = word
        elif boost:
            raise ToolkitStopsError(f"the boost {quote(boost.text)} must come last", boost.span, "dropped")
        else:
            yield word
    if boost and leading_number(boost.text[1:]) is None:
        raise ToolkitStopsError(f"the boost {quote(boost.text)} is not a number", boost.span)


def _best_split(word: str, model: BpeModel) -> Iterator[str]:
    """The pieces with the best total score. Sums are 32-bit and ties go to the shorter piece, as in C++."""
    best = array("f", [0.0] * (len(word) + 1))
    ends = list(range(1, len(word) + 1))
    for start in reversed(range(len(word))):
        reach = range(start + 1, min(len(word), start + model.longest_piece) + 1)
        options = [end for end in reach if word[start:end] in model.scores]
        totals = array("f", (model.scores[word[start:end]] + best[end] for end in options))
        if options:
            best[start], ends[start] = max(zip(totals, options, strict=True), key=lambda option: option[0])
    start = 0
    while start < len(word):
        yield word[start : ends[start]]
        start = ends[start]
