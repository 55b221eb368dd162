"""A scheme with its files and settings: text in, a diagnosed result out."""

import base64
from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import cached_property
from itertools import groupby
from numbers import Integral
from typing import Any

from . import limits
from .diagnosis.changes import change_notes
from .diagnosis.findings import mismatch
from .diagnosis.fit import better_schemes
from .diagnosis.makeup import shown_text
from .diagnosis.problems import Examiner, diagnose
from .errors import InputError, quote
from .files.log_line import parse_log_line
from .files.model_files import ModelFiles
from .files.vocab import BLANKS, is_special
from .results import Decoding, Encoding, Note, Token
from .schemes import scheme_named
from .schemes.base import Run, Scheme
from .schemes.parts import Decoder, Explainer


class Tokenizer:
    """`Tokenizer("bpe", read_files("tokens.txt", bpe_model="bpe.model"))`. With no files it uses samples."""

    def __init__(
        self, scheme: str, files: ModelFiles | None = None, settings: Mapping[str, object] | None = None
    ) -> None:
        if not isinstance(files, ModelFiles | None):
            raise InputError(f"The files must come from read_files, and not be {type(files).__name__}.")
        self._files = files or ModelFiles()
        self._scheme = scheme_named(scheme)(self._files, settings)
        self._examiner = Examiner(self._scheme)

    def encode(self, text: str) -> Encoding:
        scheme = self._scheme
        limits.check_text(text)
        scheme.require_files()
        run = scheme.run(text)
        ids = scheme.ids(run)
        problems, fixed_text = diagnose(self._examiner, run)
        rivals = better_schemes(self._files, scheme.name, text) if problems and not scheme.uses_samples else []
        if rivals:
            advice = f" The scheme {rivals[0]} suits these files better, and encodes this line."
            problems = [problem._replace(message=problem.message + advice) for problem in problems]
        sentences = run.sentences if ids is not None else None
        notes = sorted([*change_notes(scheme, run), *scheme.part(Explainer).notes(run)], key=lambda note: note.span)
        return Encoding(
            text=text,
            scheme=scheme.name,
            tokens=run.tokens,
            ids=ids,
            sentences=None if sentences is None else [[t.id for t in s if t.id is not None] for s in sentences],
            outcome=run.outcome,
            verdict=self._verdict(run, notes),
            detokenized=None if ids is None else self._detokenize([t for t in run.tokens if t.id is not None]),
            extras=deepcopy(scheme.part(Explainer).extras(run)),  # a scheme may have cached parts of them
            problems=problems,
            fixed_text=fixed_text,
            notes=notes,
            caveats=[*scheme.part(Explainer).caveats(run), *(self._mismatch if problems else ())],
            better_schemes=rivals,
            approximate=run.approximate,
        )

    def decode(self, items: str | Iterable[int | str], ctc: bool = False) -> Decoding:
        """Ids or tokens, or a line of them from a log. What the vocab lacks is marked, as `⟨9999⟩`."""
        if not isinstance(items, str):
            items = _as_items(items)
        line = items if isinstance(items, str) else " ".join(map(str, items))
        limits.check_text(line, "The line of ids", limits.CORPUS_LINE_CHARS)
        tokens = [*map(self._look_up, parse_log_line(items) if isinstance(items, str) else items)]
        tokens = self._collapse(tokens) if ctc else self._scheme.part(Decoder).prepare_ids(tokens)
        marked = [t._replace(text=f"⟨{t.text}⟩", id=None) if t.status == "oov" else t for t in tokens]
        shown = [token._replace(text=shown_text(self._scheme.vocab, token.text)) for token in tokens]
        return Decoding(line, self._scheme.name, shown, self._detokenize(marked))

    def _verdict(self, run: Run, notes: list[Note]) -> str:
        removed = [*dict.fromkeys(note.source for note in notes if note.kind == "removed")]
        if run.outcome != "ok" or not removed:
            return self._scheme.part(Explainer).headline(run)
        return f"{self._scheme.toolkit} removes {quote(' '.join(removed), 20)} and encodes the rest"

    @cached_property
    def _mismatch(self) -> list[str]:
        found = None if self._scheme.uses_samples else mismatch(self._scheme.files)
        return [found] if found else []

    def _look_up(self, item: int | str) -> Token:
        vocab = self._scheme.vocab
        if isinstance(item, str) and vocab.format == "base64" and item not in vocab:
            item = encoded if (encoded := base64.b64encode(item.encode()).decode()) in vocab else item
        text, id = (item, vocab.id_of.get(item)) if isinstance(item, str) else (vocab.text_of.get(item), item)
        if text is None or id is None:
            return Token(str(item), None, None, "oov")
        return Token(text, id, None, "special" if is_special(text) else "ok")

    def _collapse(self, tokens: list[Token]) -> list[Token]:
        vocab = self._scheme.vocab
        blank = vocab.first_id(*BLANKS, "_")
        if blank is None:
            raise vocab.source.error(f"there is no CTC blank ({', '.join(BLANKS)}). Decode without CTC collapse.")
        return [token for token, _ in groupby(tokens) if token.id != blank]

    def _detokenize(self, tokens: list[Token]) -> str:
        vocab = self._scheme.vocab
        spoken = self._scheme.part(Decoder).spoken(tokens)
        texts = [token.text if token.id is None else vocab.text_of.get(token.id, token.text) for token in spoken]
        if vocab.format == "base64":
            return b"".join(map(vocab.spelling, texts)).decode(errors="replace").strip()
        return self._scheme.part(Decoder).detokenize(texts)


def _as_items(items: object) -> list[int | str]:
    """NumPy's integers are ids too."""
    listed: list[Any] = list(items) if isinstance(items, Iterable) else [None]
    if not all(isinstance(item, str | Integral) for item in listed):
        raise InputError("Give the ids as a line of text, or as one flat sequence of whole numbers or tokens.")
    return [item if isinstance(item, str) else int(item) for item in listed]


def scheme_of(tokenizer: Tokenizer) -> Scheme:
    """For the rest of this package. A scheme's own methods are not public API."""
    return tokenizer._scheme
