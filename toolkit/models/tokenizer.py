"""A scheme with a model's files and settings: text in, a diagnosed result out."""

import base64
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import limits
from ..arguments import is_iterable, require
from ..diagnosis.line.notes import line_notes
from ..diagnosis.line.pasted import explanation, pasted_in
from ..errors import InputError
from ..files.companions.headwords import NO_IDS
from ..files.log_line import parse_log_line, transcript_parts, with_bytes_read
from ..files.model.samples import SAMPLES
from ..files.vocab.vocab import BLANKS, BYTE_TOKEN, is_special
from ..languages import chosen_language
from ..messages import message, plural, sentences
from ..pipeline.parts.decoder import Decoder
from ..pipeline.parts.explainer import Explainer
from ..pipeline.parts.speaker import Speaker
from ..pipeline.scheme import Run
from ..results import Basis, Decoding, Encoding, FileIdentity, Found, Note, Problem, Quoted, Setup, Token
from ..schemes import ERROR_LINES, scheme_named
from .basis import basis_of, for_text, loader_of
from .fit import better_schemes
from .loading import as_loaded
from .model import Model
from .opening import as_model

if TYPE_CHECKING:
    from ..diagnosis.line.problems import Examiner
    from ..diagnosis.speech.misreadings import Proofreader


class Tokenizer:
    """One toolkit's way from text to ids, for one model.

    Args:
        scheme: A name from `SCHEME_NAMES`, or your own function from a line of text to a list of tokens. None takes
            the model's own scheme, if its files name one.
        files: What `open_model` returned. With none, the scheme uses its samples.
        settings: The scheme's settings by name. They overrule those of the model's files.
        language: The text's language, such as `de`. It guides the fixes, never the ids. None takes the model's.
        is_guess: Whether the scheme came from `Model.schemes`, and not from the user. Results then say so.

    >>> Tokenizer("bpe", open_model("vocab/bpe.model")).encode("HELLO").ids
    [129, 71, 19]
    """

    def __init__(
        self,
        scheme: str | Callable[[str], Iterable[str]] | None = None,
        files: Model | None = None,
        settings: Mapping[str, object] | None = None,
        language: str | None = None,
        *,
        is_guess: bool = False,
    ) -> None:
        require(str | None, language=language)
        require(bool, is_guess=is_guess)
        if isinstance(scheme, Model):
            problem = message(
                "tokenizer-model-first",
                "The scheme comes first, and the model second. Write Tokenizer(scheme, model), or "
                "Tokenizer(files=model) for the model's own scheme.",
            )
            raise InputError(problem)
        self.model = model = as_model(files).choosing(settings=settings)
        kind = scheme_named(_own_scheme(model) if scheme is None else scheme)
        self._is_guess = is_guess or (scheme is None and not model.is_settled)
        self._asked_for, self._given = (scheme, settings), model.given_settings(kind.name, settings or {})
        language = chosen_language(language) if language else model.language(self._given)
        self.scheme = kind(
            as_loaded(model.files, kind, loader_of(model, kind)),
            {name: found.value for name, found in self._given.items()},
            language,
        )

    def __repr__(self) -> str:
        return f"<Tokenizer {self.scheme.name} for {self.model.name or self.scheme.vocab.name}>"

    def encode(self, text: str) -> Encoding:
        """Encode a line, and say what is lost, why, and what to write instead.

        Args:
            text: One line of text.

        >>> result = Tokenizer("cjkchar").encode("打開")
        >>> result.outcome, result.problems[0].cause, result.fixed_text
        ('dropped', 'han-variant', '打开')
        """
        limits.check_text(text)
        self.require_files()
        result = self.encode_as_typed(text)
        if (pasted := pasted_in(text, self.scheme, ERROR_LINES)) is None:
            return result
        reader = (
            Tokenizer(self.scheme.name, self.model, pasted.settings, self.scheme.text_language, is_guess=self._is_guess)
            if pasted.settings
            else self
        )
        inner = reader.encode_as_typed(pasted.text)
        said = explanation(pasted, inner, self.scheme.vocab)
        return replace(result, quoted=Quoted(pasted.text, pasted.toolkit, said, inner))

    def encode_as_typed(self, text: str) -> Encoding:
        scheme, explainer = self.scheme, self.scheme.part(Explainer)
        run = scheme.run(text)
        ids = scheme.ids(run) if scheme.has_ids else None
        problems, fixed_text = self._examiner.diagnose(run) if run.lost else ([], None)
        is_a_guess = self.model.files.vocab is not None and not self.model.is_known
        if rivals := better_schemes(self.model.files, scheme.name, text) if problems and is_a_guess else []:
            advice = message(
                "better-scheme",
                "The scheme {scheme} suits these files better, and encodes this line.",
                scheme=rivals[0],
            )
            problems = [each._replace(message=sentences(each.message, advice)) for each in problems]
        by_sentence = run.sentences if ids is not None else None
        notes = line_notes(scheme, run)
        caveats = [*self.files_basis.caveats, *explainer.caveats(run), *(self._mismatch if problems else ())]
        reader = self._proofreader
        misreadings = [each.misreading for each in reader.findings(text, run)] if reader else None
        return Encoding(
            text=text,
            scheme=scheme.name,
            tokens=run.tokens if scheme.has_ids else [token._replace(id=None) for token in run.tokens],
            ids=ids,
            sentences=None if by_sentence is None else [[t.id for t in s if t.id is not None] for s in by_sentence],
            outcome=run.outcome,
            verdict=_with_misreadings(self._headline(run, notes), len(misreadings or ())),
            detokenized=None if ids is None else self._detokenize([t for t in run.tokens if t.id is not None]),
            extras=deepcopy(explainer.extras(run)),  # a scheme may have cached parts of them
            problems=problems,
            fixed_text=fixed_text,
            notes=notes,
            basis=self.basis.kind,
            load=self.basis.load,
            caveats=[*dict.fromkeys([*caveats, *self.basis.caveats])],
            better_schemes=rivals,
            approximate=run.approximate,
            deleted=tuple(token.span for token in run.lost if token.span and token.origin in ("deleted", "refused")),
            model=self.model.name,
            misreadings=misreadings,
        )

    def with_fixes(self, text: str, problems: Iterable[Problem]) -> str:
        """The line with the fixes of some of its problems.

        Args:
            text: The line that was encoded.
            problems: Some of those that `encode` gave for it, in their order.

        >>> tokenizer = Tokenizer("bpe")
        >>> tokenizer.with_fixes("hey, you", tokenizer.encode("hey, you").problems[:1])
        'HEY, you'
        """
        from ..diagnosis.fixes.finishing import finished

        fixes = {(*each.span, each.fix): each.cause for each in problems if each.fix is not None}
        return finished(text, [*fixes], frozenset(fixes.values()), self.scheme)

    def decode(self, items: str | Iterable[int | str], ctc: bool = False) -> Decoding:
        """Turn ids or tokens into text. What the vocab lacks is marked, as `⟨9999⟩`.

        Args:
            items: Ids or tokens, or one row of them as a log prints it.
            ctc: Collapse repeats, and then remove the blank.

        >>> Tokenizer("wav2vec2").decode("tensor([12, 12, 0, 13])", ctc=True).detokenized
        'HI'
        """
        from ..diagnosis.vocab.makeup import shown_text

        require(bool, ctc=ctc)
        self.require_ids()
        if items is None:
            raise InputError(
                message(
                    "decode-none",
                    "There are no ids. A result's ids are None if its line gets none, and its verdict says why.",
                )
            )
        if not isinstance(items, str):
            items = _as_items(items)
        line = items if isinstance(items, str) else " ".join(map(str, items))
        limits.check_text(line, message("the-ids", "The line of ids"), limits.CORPUS_LINE_CHARS)
        if isinstance(items, str) and not ctc and (parts := transcript_parts(items)):
            read = [
                self._look_up(part) if BYTE_TOKEN.fullmatch(part) else Token(part, None, None, "ok") for part in parts
            ]
            return self._decoding(line, read, with_bytes_read(line).strip(), [])
        tokens = [*map(self._look_up, parse_log_line(items) if isinstance(items, str) else items)]
        tokens = self._collapse(tokens) if ctc else self.scheme.part(Decoder).prepare_ids(tokens)
        marked = [t._replace(text=f"⟨{t.text}⟩", id=None) if t.status == "oov" else t for t in tokens]
        shown = [token._replace(text=shown_text(self.scheme.vocab, token.text)) for token in tokens]
        has_blank = any(token.text in BLANKS for token in tokens)
        hint = message("decode-blank", "The blank is among these ids. If they are CTC output, decode them as CTC.")
        return self._decoding(line, shown, self._detokenize(marked), [hint] * has_blank)

    # For the rest of this package.

    @cached_property
    def basis(self) -> Basis:
        return for_text(self.files_basis, self.scheme)

    @cached_property
    def files_basis(self) -> Basis:
        """It lacks the caveats about encoding, which do not concern decoding."""
        return basis_of(self.model, self.scheme, self._is_guess)

    @cached_property
    def setup(self) -> Setup:
        scheme = self.scheme
        files = {str(role): FileIdentity(file.name, file.sha256) for role, file in scheme.files.given.items()}
        origins = {name: found.origin for name, found in self._given.items()}
        settings = {name: Found(value, origins.get(name, "default")) for name, value in scheme.values.items()}
        return Setup(scheme.name, self.model.name, files, settings, self.basis)

    @property
    def paths(self) -> list[Path]:
        """The model's files, the samples that are in use, and the user's code. No output may replace them."""
        samples = self.scheme.samples.values() if self.scheme.uses_samples else ()
        return [*self.model.paths, *(SAMPLES / name for name in samples), *self.scheme.code_files]

    @property
    def text_language(self) -> str:
        return self.scheme.text_language

    def in_language(self, language: str) -> "Tokenizer":
        scheme, settings = self._asked_for
        return Tokenizer(scheme, self.model, settings, language, is_guess=self._is_guess)

    def require_files(self, exact: bool = False) -> None:
        if refusal := self.model.refusal(self.scheme.name):
            raise refusal
        self.scheme.require_files(exact)

    def require_ids(self) -> None:
        if not self.scheme.has_ids:
            raise self.scheme.vocab.source.error(NO_IDS)

    def _decoding(self, line: str, tokens: list[Token], text: str, hints: list[str]) -> Decoding:
        basis = self.files_basis
        caveats = [*basis.caveats, *hints]
        return Decoding(line, self.scheme.name, tokens, text, basis=basis.kind, load=basis.load, caveats=caveats)

    def _headline(self, run: Run, notes: list[Note]) -> str:
        load, toolkit = self.basis.load, self.scheme.toolkit
        if load is None or load.verdict == "ok":
            return self._line_headline(run, notes)
        fault = (
            message("headline-load-fails", "{toolkit} cannot load this vocab", toolkit=toolkit)
            if load.verdict == "fails"
            else message("headline-misreads", "{toolkit} misreads this vocab", toolkit=toolkit)
        )
        if run.outcome == "ok" and not run.approximate and all(note.kind != "removed" for note in notes):
            return fault
        line = self._line_headline(run, notes)
        return message("headline-besides", "{fault}. Apart from that: {line}", fault=fault, line=line)

    def _line_headline(self, run: Run, notes: list[Note]) -> str:
        removed = " ".join(dict.fromkeys(note.source for note in notes if note.kind == "removed"))
        if run.outcome != "ok" or run.approximate or not removed:
            return self.scheme.part(Explainer).headline(run)
        return message(
            "headline-removes",
            "{toolkit} removes {text!q} and encodes the rest",
            toolkit=self.scheme.toolkit,
            text=removed,
        )

    @cached_property
    def _examiner(self) -> "Examiner":
        from ..diagnosis.line.problems import Examiner  # It is slow to import, and clean text does not need it.

        return Examiner(self.scheme)

    @cached_property
    def _proofreader(self) -> "Proofreader | None":
        if not self.scheme.part(Speaker).reads_text:
            return None
        from ..diagnosis.speech.misreadings import Proofreader

        return Proofreader(self.scheme)

    @cached_property
    def _mismatch(self) -> list[str]:
        from ..diagnosis.vocab.findings import mismatch

        found = None if self.scheme.uses_samples else mismatch(self.scheme.files, self.scheme)
        return [found] if found else []

    def _look_up(self, item: int | str) -> Token:
        vocab = self.scheme.vocab
        if isinstance(item, str) and vocab.format == "base64" and item not in vocab:
            item = encoded if (encoded := base64.b64encode(item.encode()).decode()) in vocab else item
        text, id = (item, vocab.id_of.get(item)) if isinstance(item, str) else (vocab.text_of.get(item), item)
        if text is None and id == self.scheme.part(Decoder).blank:
            text = BLANKS[0]
        if text is None or id is None:
            return Token(str(item), None, None, "oov")
        return Token(text, id, None, "special" if is_special(text) else "ok")

    def _collapse(self, tokens: list[Token]) -> list[Token]:
        blank = self.scheme.part(Decoder).blank
        if blank is None:
            problem = message(
                "decode-no-blank", "there is no CTC blank ({blanks}). Decode without CTC collapse.", blanks=BLANKS
            )
            raise self.scheme.vocab.source.error(problem)
        return [token for token, _ in groupby(tokens) if token.id != blank]

    def _detokenize(self, tokens: list[Token]) -> str:
        vocab, decoder = self.scheme.vocab, self.scheme.part(Decoder)
        texts = [t.text if t.id is None else vocab.text_of.get(t.id, t.text) for t in decoder.spoken(tokens)]
        if vocab.format == "base64":
            return b"".join(map(vocab.spelling, texts)).decode(errors="replace").strip()
        return decoder.detokenize(texts)


def _with_misreadings(headline: str, count: int) -> str:
    if not count:
        return headline
    return plural(
        "headline-misread",
        "{headline}, but {count} part is said wrongly",
        "{headline}, but {count} parts are said wrongly",
        count,
        headline=headline,
    )


def _own_scheme(model: Model) -> str:
    names = model.schemes()
    if not (names and (model.is_known or len(names) == 1)):
        raise InputError(message("scheme-open", "The files name no toolkit, so a scheme must be named."), "--scheme")
    return names[0]


def _as_items(items: Any) -> list[int | str]:
    """A flat row of ids or tokens, in which NumPy's integers become Python's."""
    is_row = is_iterable(items) and getattr(items, "ndim", 1) == 1 and not isinstance(items, bytes | Mapping)
    listed: list[Any] = list(items) if is_row else [None]
    if not all(isinstance(item, str | Integral) for item in listed):
        raise InputError(
            message(
                "decode-type", "Give the ids as a line of text, or as one flat sequence of whole numbers or tokens."
            )
        )
    return [item if isinstance(item, str) else int(item) for item in listed]
