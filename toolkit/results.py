"""What encoding and decoding return. `as_json` gives the command line's JSON."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .drawable import Drawable
from .messages import message, sentences

Span = tuple[int, int]
Status = Literal["ok", "oov", "special"]
Outcome = Literal["ok", "unk", "skipped", "dropped", "error"]
BasisKind = Literal[
    "files",  # they name the toolkit
    "chosen",  # the user named the scheme
    "guess",
    "sample",  # the vocab is one of ours
]
NoteKind = Literal["polyphone", "homograph", "predicted", "rewritten", "removed", "inserted"]
Origin = Literal[
    "text",  # spelled as in the text
    "model",  # a piece that the BPE model knows
    "reading",  # pinyin
    "lexicon",  # from a lexicon, seg_dict or pronouncing dictionary
    "unlisted",  # a word that the lexicon or seg_dict lacks
    "unspoken",  # known, but thrown away with its sentence
    "deleted",  # text removed before it could become a token
    "refused",  # text on which the toolkit gives up
    "blank",  # a blank or a pad, which the toolkit puts around the real tokens
    "excess",  # text beyond the model's limit of length
]


MISREADING = "misreading"  # it stands where a problem has its cause
REPORT_VERSION = 1  # of the JSON of `check` and `coverage`; it rises only if a key changes its meaning


class Found(NamedTuple):
    value: Any
    origin: str  # a file's name, `user` or `default`


class FileIdentity(NamedTuple):
    name: str
    sha256: str


@dataclass(frozen=True)
class Identity(Drawable):
    """Which toolkit a model belongs to, with the evidence, its files and its settings."""

    model: str | None
    toolkit: str | None
    scheme: str | None
    certain: bool
    candidates: list[str]
    evidence: list[str]
    files: dict[str, str]
    settings: dict[str, Found]
    output_size: Found | None
    warnings: list[str]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {
            "settings": {name: found._asdict() for name, found in self.settings.items()},
            "output_size": self.output_size and self.output_size._asdict(),
        }


class Load(NamedTuple):
    """What a toolkit's own loader makes of a vocab."""

    verdict: Literal["ok", "misreads", "fails"]
    line: int | None = None
    reason: str = message("load-ok", "It reads every token with its id.")

    @property
    def warning(self) -> str | None:
        if self.verdict == "ok":
            return None
        fault = (
            message("basis-load-fails", "The toolkit cannot load this vocab.")
            if self.verdict == "fails"
            else message("basis-load-misreads", "The toolkit misreads this vocab.")
        )
        place = [message("basis-load-line", "See line {line}.", line=self.line)] if self.line else []
        return sentences(fault, self.reason, *place)


_DOUBTS = {
    "guess": message("basis-guess", "The scheme is a guess, because the files do not name it."),
    "sample": message(
        "basis-sample", "These are samples, and not your model's files. Your model may give another result."
    ),
}


@dataclass(frozen=True)
class Basis:
    """What a result rests on. Every view draws from this record, so that they all say the same."""

    kind: BasisKind
    load: Load | None  # None if we know no loader of this toolkit
    caveats: list[str]

    @property
    def is_sound(self) -> bool:
        """Whether `--strict` lets it pass."""
        return self.load is None or self.load.verdict == "ok"

    @property
    def load_warning(self) -> str | None:
        return self.load.warning if self.load else None

    @property
    def doubt(self) -> str | None:
        """Why the result may not be that of the user's model."""
        return _DOUBTS.get(self.kind)

    @property
    def statements(self) -> list[str]:
        """All that a reader must know beside the result, the gravest first."""
        return [*filter(None, (self.load_warning, self.doubt)), *self.caveats]

    def as_json(self) -> dict[str, Any]:
        return {"basis": self.kind, "load": self.load and self.load._asdict(), "caveats": [*self.caveats]}


@dataclass(frozen=True)
class Setup:
    """What a result was made from."""

    scheme: str
    model: str | None  # None for single files and for the samples
    files: dict[str, FileIdentity]  # by role
    settings: dict[str, Found]
    basis: Basis

    @property
    def uses_samples(self) -> bool:
        return self.basis.kind == "sample"

    def as_json(self) -> dict[str, Any]:
        return {
            "scheme": self.scheme,
            **({} if self.model is None else {"model": self.model}),
            "files": {role: file._asdict() for role, file in self.files.items()},
            "settings": {name: found._asdict() for name, found in self.settings.items()},
            **self.basis.as_json(),
        }


class Token(NamedTuple):
    """`span` is the stretch of the line that it stands for. A special token, such as a blank, has none.

    >>> Token("<s>", 1, None, "special").id
    1
    """

    text: str
    id: int | None
    span: Span | None
    status: Status
    origin: Origin = "text"

    def as_json(self) -> dict[str, Any]:
        return {"text": self.text, "id": self.id, "span": self.span and [*self.span], "status": self.status}


class Problem(NamedTuple):
    """A stretch of text that is lost. Where it has several readings, it has `choices` and no `fix`."""

    source: str
    span: Span
    cause: str
    message: str
    fix: str | None
    choices: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        fields = self._asdict() | {"span": [*self.span], "choices": [*self.choices]}
        return {key: value for key, value in fields.items() if key != "choices" or value}


class Misreading(NamedTuple):
    """A stretch that has ids, but that the voice does not say as a person would."""

    source: str
    span: Span
    reads_as: str | None  # in words, if they can be told
    message: str
    fix: str | None
    choices: tuple[str, ...]
    kind: str

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"span": [*self.span], "choices": [*self.choices]}

    def as_problem(self) -> Problem:
        return Problem(self.source, self.span, MISREADING, self.message, self.fix, self.choices)


class Note(NamedTuple):
    """A change or a choice that the toolkit made, where no token is unknown."""

    source: str
    span: Span
    kind: NoteKind
    message: str


@dataclass(frozen=True)
class Quoted:
    """The text that a pasted error line or transcript is about."""

    text: str
    toolkit: str  # the one that writes such lines
    explanation: str
    result: "Encoding"

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"result": self.result.as_json()}


@dataclass(frozen=True, kw_only=True)
class _LineResult(Drawable):
    basis: BasisKind
    load: Load | None
    caveats: list[str]  # those of the model, and those of this line

    @property
    def rests_on(self) -> Basis:
        return Basis(self.basis, self.load, self.caveats)

    def _fields(self) -> dict[str, Any]:
        basis = self.rests_on.as_json()
        return {key: value for key, value in vars(self).items() if key not in basis} | basis


@dataclass(frozen=True)
class Encoding(_LineResult):
    text: str
    scheme: str
    tokens: list[Token]
    ids: list[int] | None
    sentences: list[list[int]] | None
    outcome: Outcome
    verdict: str
    detokenized: str | None
    extras: dict[str, Any]
    problems: list[Problem]
    fixed_text: str | None
    notes: list[Note]
    better_schemes: list[str]
    approximate: bool = False  # a file is missing, so the losses are known but the ids are not
    model: str | None = None
    quoted: Quoted | None = None
    deleted: tuple[Span, ...] = ()  # lost text that never became a token. The JSON has it among the problems.
    misreadings: list[Misreading] | None = None  # None unless the scheme reads text aloud

    def as_json(self) -> dict[str, Any]:
        left_out = ("deleted", "misreadings", *["model"] * (self.model is None))
        return {key: value for key, value in self._fields().items() if key not in left_out} | {
            **({} if self.misreadings is None else {"misreadings": [each.as_json() for each in self.misreadings]}),
            "tokens": [token.as_json() for token in self.tokens],
            "problems": [problem.as_json() for problem in self.problems],
            "notes": [note._asdict() | {"span": [*note.span]} for note in self.notes],
            "quoted": self.quoted and self.quoted.as_json(),
        }


@dataclass(frozen=True)
class Decoding(_LineResult):
    text: str
    scheme: str
    tokens: list[Token]
    detokenized: str

    def as_json(self) -> dict[str, Any]:
        return self._fields() | {"tokens": [token.as_json() for token in self.tokens]}
