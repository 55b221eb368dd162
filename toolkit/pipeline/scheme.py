"""A scheme: a short pipeline from text to tokens, `rewrite`, `split` and `assemble`, with optional parts."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from ..errors import InputError, described
from ..files.companions.headwords import Headwords
from ..files.model.model_files import ROLES, ModelFiles, Role
from ..files.model.samples import read_sample
from ..files.vocab.vocab import Vocab
from ..messages import message, sentences
from ..results import Origin, Outcome, Span, Token
from .aligned import Aligned
from .error_lines import ErrorLine
from .phonemes import PHONEME_VOICE, takes_phonemes
from .settings import Setting, parse_settings

CHINESE = "我们今天一起去北京看电影"
ENGLISH = "the quick brown fox jumps over the lazy dog"

Parts = tuple[type, ...]
Task = Literal["keywords", "recognition", "synthesis", "other"]

SchemeType = TypeVar("SchemeType", bound="Scheme")
PartType = TypeVar("PartType")


class ToolkitStopsError(Exception):
    """Raised by a scheme where its toolkit gives up on a line for another reason than an unknown token.

    `reason` is a whole sentence.

    >>> ToolkitStopsError("The toolkit does not read digits.", (4, 5)).outcome
    'error'
    """

    def __init__(self, reason: str, span: Span, outcome: Outcome = "error") -> None:
        self.reason, self.span, self.outcome = reason, span, outcome


class Run(NamedTuple):
    """One line through a scheme, before diagnosis."""

    text: str
    tokens: list[Token]
    lost: list[Token]  # the unknown tokens, and the text that never became a token
    outcome: Outcome
    reason: str = ""  # a whole sentence
    sentences: Sequence[Sequence[Token]] | None = None
    approximate: bool = False  # a file is missing, so the losses are known but the ids are not

    @property
    def refusal(self) -> str:
        """Why the toolkit gave up before it had any tokens. It is empty if it did not."""
        return self.reason if self.lost and self.lost[0].origin == "refused" else ""

    def too_long(self, reason: str, outcome: Outcome = "error", start: int = 0) -> "Run":
        """Mark the text from `start` on as past the model's limit. `reason` names the limit and the remedy."""
        excess = Token("…", None, (start, len(self.text)), "oov", "excess")  # all have one text, so they add up
        return self._replace(lost=[*self.lost, excess], outcome=outcome, reason=reason)


class Scheme(ABC):
    """One toolkit's way from text to ids. A subclass declares itself, implements `split`, and may have parts.

    >>> class Letters(Scheme):
    ...     name, toolkit, summary, on_unknown = "letters", "My toolkit", "One token a letter.", "skipped"
    ...     def split(self, text):
    ...         return [self.token(char, span) for char, span in text.chars()]
    >>> [token.status for token in Letters(open_model(vocab="vocab/bpe.model").files).tokenize("HI")]
    ['ok', 'ok']
    """

    name: ClassVar[str]
    toolkit: ClassVar[str]
    list_advice: ClassVar[str | None] = None  # what to know about the toolkit's word lists, if they are not checked
    summary: ClassVar[str]
    title: ClassVar[str]  # its name on the page. It is not inherited, and the default is the toolkit.
    gist: ClassVar[str]  # a few words under the title. They are not inherited, and the default is the summary.
    task: ClassVar[Task] = "other"  # the heading under which the page lists it
    parts: Parts = ()  # at most one of each kind. The other kinds are inherited.
    error_lines: ClassVar[tuple[ErrorLine, ...]] = ()  # what the toolkit logs when it loses text
    samples: ClassVar[Mapping[Role, str]] = {}  # the files in vocab/ that it uses when it is given none
    needs: ClassVar[tuple[Role, ...]] = ()
    accepts: ClassVar[tuple[Role, ...]] = ()
    settings: ClassVar[tuple[Setting, ...]] = ()
    libraries: ClassVar[tuple[str, ...]] = ()  # the modules that it imports when it is first used
    code_files: ClassVar[tuple[Path, ...]] = ()  # the user's own, which no output may replace
    on_unknown: Outcome
    stand_ins: ClassVar[tuple[str, ...]] = ("<unk>",)  # where `on_unknown` is "unk"

    def __init__(self, files: ModelFiles, settings: Mapping[str, object] | None = None, language: str = "") -> None:
        self.text_language = language  # such as de or es-MX, if it is known. It guides the fixes, never the ids.
        self.uses_samples = not files.given
        if files.given and files.vocab is None:
            files = ModelFiles(self.vocab_from(files))
        if self.uses_samples and not self.samples:
            problem = message(
                "scheme-no-samples",
                "The scheme {scheme} has no sample vocab. Add a vocab or a model.",
                scheme=self.name,
            )
            raise InputError(problem, "--vocab")
        samples = {role: read_sample(name, role) for role, name in self.samples.items() if self.uses_samples}
        usable = ("vocab", *self.needs, *self.accepts)
        used = ModelFiles.of({r: file for r, file in (samples or files.given).items() if r in usable})
        self.files = replace(used, rule_fsts=files.rule_fsts)
        self.vocab: Vocab = self.files.given["vocab"]
        self.chosen = parse_settings(self.name, self.settings, settings or {})
        self._made_parts: dict[type, Any] = {}
        declared = {setting.name: setting.default for setting in self.settings}
        self.values: dict[str, Any] = declared | self.defaults() | self.chosen

    # What a scheme may override.

    def vocab_from(self, companions: ModelFiles) -> Vocab:
        """The vocab to use if only its companions were given. A sample would not belong to them."""
        problem = message(
            "scheme-no-vocab",
            "The scheme {scheme} cannot use {files} without the vocab. Add the model's vocab.",
            scheme=self.name,
            files=[file.name for file in companions.given.values()],
        )
        raise InputError(problem, "--vocab")

    def defaults(self) -> dict[str, Any]:
        """Defaults that depend on the files."""
        return {}

    def rewrite(self, text: Aligned) -> Aligned:
        """What the toolkit does to a line before it splits it."""
        return text

    @abstractmethod
    def split(self, text: Aligned) -> Iterable[Token]: ...

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        """Finish a line. Schemes that add blanks or end sentences do it here."""
        lost = [token for token in tokens if token.status == "oov"]
        kept = [token for token in tokens if token.origin != "deleted"]
        if not lost:
            return Run(text, kept, lost, "ok")
        if all(token.origin in ("deleted", "unspoken") for token in lost):
            return Run(text, kept, lost, "skipped")
        if self.on_unknown == "unk" and self.stand_in is None:
            reason = message(
                "run-no-stand-in", "The vocab has no {token} for an unknown token.", token=self.stand_ins[0]
            )
            return Run(text, kept, lost, "error", reason)
        return Run(text, kept, lost, self.on_unknown)

    def missing(self) -> str | None:
        """Sentences that name the files without which nothing can be encoded."""
        absent = [ROLES[role].label for role in self.needs if role not in self.files.given]
        needed = [message("scheme-needs-file", "This scheme needs a {file}.", file=label) for label in absent]
        return sentences(*needed) if needed else None

    @property
    def is_approximate(self) -> bool:
        """Whether it runs without its BPE model, and so tells what is lost but gives no ids."""
        return False

    # Its parts.

    @classmethod
    def declared(cls, kind: type[PartType]) -> type[PartType] | None:
        """The part of this kind that the class lists, or else the one that its nearest base class lists."""
        listed = (part for base in cls.__mro__ for part in vars(base).get("parts", ()))
        return next((part for part in listed if issubclass(part, kind)), None)

    def part(self, kind: type[PartType]) -> PartType:
        if kind not in self._made_parts:
            declared: Any = self.declared(kind) or kind
            self._made_parts[kind] = declared(self)
        part: PartType = self._made_parts[kind]
        return part

    # What all schemes share.

    def recipe(self) -> Callable[[], "Scheme"]:
        """Makes the same scheme again. It can be pickled, for a worker."""
        return partial(type(self), self.files, self.chosen, self.text_language)

    @property
    def has_ids(self) -> bool:
        return not isinstance(self.vocab, Headwords)

    @cached_property
    def stand_in(self) -> int | None:
        return self.vocab.first_id(*self.stand_ins) if self.on_unknown == "unk" else None

    def token(self, text: str, span: Span | None, origin: Origin = "text") -> Token:
        id = self.vocab.id_of.get(text)
        return self.unknown(text, span, origin) if id is None else Token(text, id, span, "ok", origin)

    def unknown(self, text: str, span: Span | None, origin: Origin = "text") -> Token:
        return Token(text, self.stand_in, span, "oov", origin)

    def characters(self, text: Aligned) -> Iterator[Token]:
        return (self.token(char, span) for char, span in text.chars())

    def tokenize(self, text: str) -> list[Token]:
        try:
            return list(self.split(self.rewrite(Aligned.of(text))))
        except Exception as error:
            if not self.runs_users_code or isinstance(error, ToolkitStopsError | InputError | MemoryError):
                raise
            reason = message("scheme-raises", "The scheme raised {error}.", error=described(error))
            raise ToolkitStopsError(reason, (0, len(text))) from error

    def run(self, text: str) -> Run:
        try:
            run = self.assemble(text, self.tokenize(text))
        except ToolkitStopsError as stop:
            culprit = Token(text[slice(*stop.span)], None, stop.span, "oov", "refused")
            run = Run(text, [], [culprit], stop.outcome, stop.reason)
        if self.is_approximate:
            return run._replace(tokens=[token._replace(id=None) for token in run.tokens], approximate=True)
        return run

    def ids(self, run: Run) -> list[int] | None:
        if run.outcome in ("dropped", "error") or run.approximate:
            return None
        return [token.id for token in run.tokens if token.id is not None]

    @cached_property
    def runs_users_code(self) -> bool:
        return not (_is_ours(self.rewrite) and _is_ours(self.split))

    @cached_property
    def _would_spell_phonemes(self) -> bool:
        """A `split` from another package may well give phonemes."""
        return _is_ours(self.split) and self.files.lexicon is None and takes_phonemes(self.vocab)

    @classmethod
    def absent_library(cls) -> str | None:
        return next((module for module in cls.libraries if not sys.modules.get(module) and not find_spec(module)), None)

    def obstacle(self) -> str | None:
        """Why nothing can be encoded, if that is so."""
        if library := self.absent_library():
            return message(
                "scheme-needs-library",
                "This scheme needs the library {library}, which is not installed. Run `pip install {library}`.",
                library=library,
            )
        if self._would_spell_phonemes:
            return message("scheme-reads-letters", "This scheme reads letters, and this voice takes phonemes.")
        return None if self.is_approximate else self.missing()

    def require_files(self, exact: bool = False) -> None:
        """`exact` is for results that are worthless without the model's own tokens."""
        if self._would_spell_phonemes:
            raise self.vocab.source.error(PHONEME_VOICE)
        if reason := self.obstacle():
            raise InputError(
                message("scheme-cannot-run", "{scheme} cannot run. {reason}", scheme=self.name, reason=reason)
            )
        if exact and self.is_approximate:
            problem = message(
                "scheme-not-exact",
                "The scheme {scheme} needs a BPE model for this, because only the model knows how a word is split "
                "into tokens. Add the file, which is usually named bpe.model.",
                scheme=self.name,
            )
            raise InputError(problem, "--bpe-model")


class Part(Generic[SchemeType]):
    def __init__(self, scheme: SchemeType) -> None:
        self.scheme, self.files, self.vocab, self.values = scheme, scheme.files, scheme.vocab, scheme.values


def _is_ours(step: Callable[..., object]) -> bool:
    return step.__module__.partition(".")[0] == __name__.partition(".")[0]


def is_letter_or_mark(token: str) -> bool:
    """One character, other than those that only stand for the space between words."""
    return len(token) == 1 and token not in " |▁"


def is_han(token: str) -> bool:
    return len(token) == 1 and "\u4e00" <= token <= "\u9fff"


def special(text: str, id: int, is_blank: bool = False) -> Token:
    return Token(text, id, None, "special", "blank" if is_blank else "text")


def followed_by(blank: Token | None, tokens: Iterable[Token]) -> Iterator[Token]:
    """Put the blank, if there is one, after each token that has an id."""
    for token in tokens:
        yield token
        if blank and token.id is not None:
            yield blank
