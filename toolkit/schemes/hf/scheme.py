"""Any tokenizer.json, run by Hugging Face's `tokenizers`."""

import json
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, groupby
from typing import TYPE_CHECKING, Any

from ... import limits
from ...errors import InputError
from ...files.model.folder import Folder, parsed
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.parts.decoder import Decoder
from ...pipeline.parts.evidence import roles
from ...pipeline.parts.explainer import Explainer
from ...pipeline.parts.matcher import Matcher
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...pipeline.parts.splitter import Splitter
from ...pipeline.scheme import Parts, Run, Scheme, ToolkitStopsError, special
from ...results import Outcome, Token

if TYPE_CHECKING:
    from ...pipeline.parts.chunks import Chunk, RowOf, Units

_LINES_AT_ONCE = 500
# The byte-level pre-tokenizer never joins a space to what stands before it, unless that is a space too.
_WORD = re.compile(rb" *[^ ]+| +")


class HuggingFaceExplainer(Explainer["HuggingFace"]):
    def as_read(self, text: str) -> Aligned:
        with _library_errors(self.scheme.unusable):
            return Aligned.of(text).normalize(self.scheme.normalize)


class HuggingFaceDecoder(Decoder["HuggingFace"]):
    def detokenize(self, texts: list[str]) -> str:
        if self.scheme.missing():
            return super().detokenize(texts)
        runs = [[*run] for _, run in groupby(texts, self.vocab.__contains__)]
        with _library_errors(self.scheme.unusable):
            return "".join(
                self.scheme.tokenizer.decode([self.vocab.id_of[text] for text in run])
                if run[0] in self.vocab
                else "".join(run)
                for run in runs
            )


class HuggingFaceMatcher(Matcher["HuggingFace"]):
    """The tokenizer is made from the vocab's own file, so it suits every vocab that `missing` accepts."""

    def produces(self, token: str) -> bool:
        return True

    def objection(self) -> str | None:
        return None


class HuggingFaceRecogniser(Recogniser):
    """Only a tokenizer.json that stands alone, since a toolkit around it may change the text or add tokens."""

    priority = 90

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        if not folder.named("*.json") or folder.named("*config*.json", "*.onnx.json", "*.onnx", "*.yaml", "*.yml"):
            return None
        vocabs = [*folder.in_role("vocab")]
        if len(vocabs) != 1 or parsed(vocabs[0], "vocab").format != "tokenizer-json":
            return None
        seen = message("hf-evidence", "{file} is a whole tokenizer of the Tokenizers library.", file=vocabs[0].name)
        return Claim("Tokenizers", ("hf",), [seen], [], roles(vocabs[0]))


class HuggingFaceSplitter(Splitter["HuggingFace"]):
    """A unit is a word as bytes, an id, or a whole line that may lose something."""

    def split(self, chunk: "Chunk", row_of: "RowOf") -> "Units":
        from ...pipeline.parts.chunks import split_by_line

        others = [line for line in chunk.texts if not self._goes_by_word(line)]
        # Padding to the longest line of a batch would differ from padding each line.
        size = 1 if self.scheme.tokenizer.padding else _LINES_AT_ONCE
        batches = (others[at : at + size] for at in range(0, len(others), size))
        ids, in_batches = chain.from_iterable(map(self.scheme.ids_of_lines, batches)), set(others)

        def units(line: str) -> Sequence[Hashable]:
            return (next(ids) or (line,)) if line in in_batches else _WORD.findall(line.encode()) + self._frame

        return split_by_line(chunk, units, row_of)

    def run_unit(self, unit: int | bytes | str) -> Run:
        if isinstance(unit, str):
            return self.scheme.run(unit)
        ids = (
            [unit]
            if isinstance(unit, int)
            else self.scheme.tokenizer.encode(unit.decode(), add_special_tokens=False).ids
        )
        return Run("", [Token("", id, None, "ok") for id in ids], [], "ok")

    def _goes_by_word(self, line: str) -> bool:
        """Only short ASCII lines are split into words. Their words repeat, and they cannot have too many tokens."""
        if len(line) >= self._shorter_than or not (line.isascii() and line.isprintable()):
            return False
        return not any(start in line for start in self._added_starts)

    @cached_property
    def _frame(self) -> list[int]:
        """The ids that are put around every line."""
        return list(self.scheme.tokenizer.encode("").ids)

    @cached_property
    def _added_starts(self) -> set[str]:
        return {token.content[:1] for token in self.scheme.tokenizer.get_added_tokens_decoder().values()}

    @cached_property
    def _shorter_than(self) -> float:
        """Lines below this length go word by word. It is 0 unless the tokenizer is a plain byte-level BPE."""
        from tokenizers.models import BPE
        from tokenizers.pre_tokenizers import ByteLevel

        tokenizer = self.scheme.tokenizer
        model, splitter = tokenizer.model, tokenizer.pre_tokenizer
        if not (isinstance(model, BPE) and isinstance(splitter, ByteLevel) and splitter.use_regex):
            return 0
        if tokenizer.normalizer or tokenizer.padding or self.scheme.stand_in is not None:
            return 0
        if model.dropout or model.continuing_subword_prefix or model.end_of_word_suffix:
            return 0
        if None in map(model.token_to_id, ByteLevel.alphabet()):
            return 0
        return (self.scheme.most_tokens or float("inf")) - len(self._frame)


class HuggingFace(Scheme):
    name = "hf"
    toolkit = "Tokenizers"
    title = "tokenizer.json"
    gist = message("gist-hf", "whatever that file says")
    summary = message("hf-summary", "It does whatever a tokenizer.json says.")
    libraries = ("tokenizers",)
    samples = {"vocab": "tokenizer.json"}
    on_unknown: Outcome = "unk"
    parts: Parts = (
        HuggingFaceDecoder,
        HuggingFaceExplainer,
        HuggingFaceMatcher,
        HuggingFaceSplitter,
        HuggingFaceRecogniser,
    )

    @cached_property
    def tokenizer(self) -> Any:
        with _library_errors(self.unusable):
            tokenizer = self.build()
        padding = tokenizer.padding or {}
        if max(padding.get("length") or 0, padding.get("pad_to_multiple_of") or 0) > limits.CORPUS_LINE_CHARS:
            raise self.vocab.source.error(
                message(
                    "hf-padding", "the tokenizer pads every line to an absurd length. Save it again without padding."
                )
            )
        return tokenizer

    def build(self) -> Any:
        from tokenizers import Tokenizer

        return Tokenizer.from_str(self.vocab.source.text())

    def unusable(self, problem: str) -> Exception:
        return self.vocab.source.error(
            message(
                "hf-unusable",
                "the library `tokenizers` cannot use this file ({problem}). Save the tokenizer again with "
                "`save_pretrained`.",
                problem=problem,
            )
        )

    @cached_property
    def stand_in(self) -> int | None:
        model = json.loads(self.vocab.source.text())["model"]
        unk_id: int | None = model.get("unk_id")
        return self.vocab.id_of.get(model.get("unk_token"), unk_id)

    def missing(self) -> str | None:
        return (
            None
            if self.vocab.format == "tokenizer-json"
            else message("hf-needs-json", "This scheme needs a tokenizer.json as its vocab.")
        )

    def split(self, text: Aligned) -> Iterable[Token]:
        tokenizer = self.tokenizer
        with _library_errors(
            lambda problem: ToolkitStopsError(
                message(
                    "hf-stops", "The library `tokenizers` reports this error: {problem}.", problem=problem.rstrip(".")
                ),
                text.span,
            )
        ):
            encoded = tokenizer.encode(text.text)
            deleted = [*self._deleted(text), *self._truncated(text, encoded)]
        rows = zip(encoded.tokens, encoded.ids, encoded.offsets, encoded.special_tokens_mask, strict=True)
        for piece, id, (start, end), inserted in rows:
            source = text[start:end]
            if inserted:
                yield special(piece, id)
            elif id == self.stand_in and source.text.strip() != self.vocab.text_of.get(id):
                yield self.unknown(source.text, text.span_of(start, end))
            else:
                yield Token(piece, id, text.span_of(start, end), "ok", "model")
        yield from deleted

    def _deleted(self, text: Aligned) -> Iterator[Token]:
        """A BPE model with no unknown token drops what it does not know, without a trace."""
        if dropped := self.dropped_from(text.text):
            yield from (Token(char, None, span, "oov", "deleted") for char, span in text.chars() if char in dropped)

    def dropped_from(self, text: str) -> set[str]:
        return {c for c in set(text) if not c.isspace() and self._drops(c)} if self.stand_in is None else set()

    @property
    def most_tokens(self) -> int | None:
        """A line with fewer tokens is never too long."""
        most: int | None = (self.tokenizer.truncation or {}).get("max_length")
        return most

    def ids_of_lines(self, lines: list[str]) -> list[list[int]]:
        """The ids of each line, found quickly. A line that may lose something gets an empty list."""
        try:
            with _library_errors(ValueError):
                encoded = [each.ids for each in self.tokenizer.encode_batch_fast(lines)]
                dropped = self.dropped_from("".join(lines))
        except ValueError:
            return [[] for _ in lines]
        most, unk = self.most_tokens or float("inf"), self.stand_in
        return [
            []
            if len(ids) >= most or (unk is not None and unk in ids) or (dropped and not dropped.isdisjoint(line))
            else ids
            for line, ids in zip(lines, encoded, strict=True)
        ]

    def _drops(self, char: str) -> bool:
        splitter, normalized = self.tokenizer.pre_tokenizer, self.normalize(char).strip()
        words = [word for word, _ in splitter.pre_tokenize_str(normalized)] if splitter else [normalized]
        if self.tokenizer.token_to_id(char) is not None:
            return False
        return any(sum(len(piece.value) for piece in self.tokenizer.model.tokenize(word)) < len(word) for word in words)

    def _truncated(self, text: Aligned, encoded: Any) -> Iterator[Token]:
        if encoded.overflowing:
            kept = [span for span, mask in zip(encoded.offsets, encoded.special_tokens_mask, strict=True) if not mask]
            start, end = (kept[0][0], kept[-1][1]) if kept else (0, 0)
            cut = text[:start] if self.tokenizer.truncation["direction"] == "left" else text[end:]
            yield Token(cut.text, None, cut.span, "oov", "deleted")

    def normalize(self, text: str) -> str:
        normalizer = self.tokenizer.normalizer
        # The digits keep a normalizer from trimming the text or marking its start.
        normalized: str = normalizer.normalize_str(f"0{text}0") if normalizer else f"0{text}0"
        return normalized.replace("▁", " ").strip(" ").removeprefix("0").removesuffix("0")


@contextmanager
def _library_errors(convert: Callable[[str], Exception]) -> Iterator[None]:
    """The library raises bare `Exception`s, and for a Rust panic a class that cannot be imported."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        raise convert(str(error)[:200]) from None
