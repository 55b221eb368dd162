"""What encoding and decoding return. `as_json` gives the command line's JSON."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .drawable import Drawable

Span = tuple[int, int]
Status = Literal["ok", "oov", "special"]
Outcome = Literal["ok", "unk", "skipped", "dropped", "error"]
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
    "excess",  # text beyond the model's limit of length
]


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


@dataclass(frozen=True)
class Setup:
    """What a result was made from."""

    scheme: str
    model: str | None  # None for single files and for the samples
    files: dict[str, FileIdentity]  # by role
    settings: dict[str, Found]
    uses_samples: bool = False

    def as_json(self) -> dict[str, Any]:
        return {
            "scheme": self.scheme,
            **({} if self.model is None else {"model": self.model}),
            "files": {role: file._asdict() for role, file in self.files.items()},
            "settings": {name: found._asdict() for name, found in self.settings.items()},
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


@dataclass(frozen=True)
class Encoding(Drawable):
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
    caveats: list[str]
    better_schemes: list[str]
    approximate: bool = False  # a file is missing, so the losses are known but the ids are not
    model: str | None = None
    quoted: Quoted | None = None

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "model" or value is not None} | {
            "tokens": [token.as_json() for token in self.tokens],
            "problems": [problem.as_json() for problem in self.problems],
            "notes": [note._asdict() | {"span": [*note.span]} for note in self.notes],
            "quoted": self.quoted and self.quoted.as_json(),
        }


@dataclass(frozen=True)
class Decoding(Drawable):
    text: str
    scheme: str
    tokens: list[Token]
    detokenized: str
    caveats: list[str]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"tokens": [token.as_json() for token in self.tokens]}
