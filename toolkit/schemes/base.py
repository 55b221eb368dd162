"""What every scheme declares, and the steps that they all share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

from ..errors import InputError, quote
from ..files.model_files import ROLES, ModelFiles, Role
from ..files.samples import read_sample
from ..files.vocab import Vocab
from ..results import Note, Origin, Outcome, Span, Token
from .aligned import Aligned
from .phonemes import PHONEME_VOICE, takes_phonemes
from .settings import Setting, parse_settings

CHINESE = "我们今天一起去北京看电影"
ENGLISH = "the quick brown fox jumps over the lazy dog"

Cut = Literal[
    "alone",  # the character is a unit
    "in word",  # it makes a unit with its neighbours of this kind
    "gap",  # it only ends a word
    "whole line",  # a line that has it is one unit
]


class ToolkitStopsError(Exception):
    """Raised by a scheme where its toolkit gives up on a line for another reason than an unknown token."""

    def __init__(self, reason: str, span: Span, outcome: Outcome = "error") -> None:
        self.reason, self.span, self.outcome = reason, span, outcome


class Run(NamedTuple):
    """One line through a scheme, before diagnosis."""

    text: str
    tokens: list[Token]
    lost: list[Token]  # the unknown tokens, and the text that never became a token
    outcome: Outcome
    reason: str = ""
    sentences: Sequence[Sequence[Token]] | None = None


class Scheme:
    """One toolkit's way from text to ids. A subclass declares itself, and implements `split`."""

    name: ClassVar[str]
    toolkit: ClassVar[str]
    summary: ClassVar[str]
    samples: ClassVar[Mapping[Role, str]]
    needs: ClassVar[tuple[Role, ...]] = ()
    accepts: ClassVar[tuple[Role, ...]] = ()
    settings: ClassVar[tuple[Setting, ...]] = ()
    loader: ClassVar[str | None] = None
    typical: ClassVar[tuple[str, ...]] = (CHINESE, ENGLISH, ENGLISH.upper())
    spells_sounds: ClassVar[bool] = False  # so its detokenized text is not expected to match the input
    slow_start: ClassVar[bool] = False  # the page loads it in the background
    keyword_file: ClassVar[Literal["tokens", "boosted", "weighted"] | None] = None  # what a line of it holds
    cuts_by_character: ClassVar[bool] = False  # so `cut` gives its units, in place of `units`
    on_unknown: Outcome
    stand_ins: ClassVar[tuple[str, ...]] = ("<unk>",)  # where `on_unknown` is "unk"

    def __init__(self, files: ModelFiles, settings: Mapping[str, object] | None = None) -> None:
        self.uses_samples = files.vocab is None
        samples = {role: read_sample(name, role) for role, name in self.samples.items() if self.uses_samples}
        usable = ("vocab", *self.needs, *self.accepts)
        self.files = ModelFiles.of({r: file for r, file in (samples | files.given).items() if r in usable})
        self.vocab: Vocab = self.files.given["vocab"]
        self.chosen = parse_settings(self.name, self.settings, settings or {})
        declared = {setting.name: setting.default for setting in self.settings}
        self.values: dict[str, Any] = declared | self.defaults() | self.chosen

    # What a scheme may override.

    def defaults(self) -> dict[str, Any]:
        """Defaults that depend on the files."""
        return {}

    def rewrite(self, text: Aligned) -> Aligned:
        """What the toolkit does to a line before it splits it."""
        return text

    def split(self, text: Aligned) -> Iterable[Token]:
        raise NotImplementedError

    def assemble(self, text: str, tokens: list[Token]) -> Run:
        """Finish a line. Schemes that add blanks or end sentences do it here."""
        lost = [token for token in tokens if token.status == "oov"]
        kept = [token for token in tokens if token.origin != "deleted"]
        if not lost:
            return Run(text, kept, lost, "ok")
        if all(token.origin in ("deleted", "unspoken") for token in lost):
            return Run(text, kept, lost, "skipped")
        if self.on_unknown == "unk" and self.stand_in is None:
            return Run(text, kept, lost, "error", f"the vocab has no {self.stand_ins[0]} for an unknown token")
        return Run(text, kept, lost, self.on_unknown)

    def detokenize(self, texts: list[str]) -> str:
        """Join, with a space for `▁` and with byte tokens merged."""
        spelled = b"".join(map(self.vocab.spelling, texts)).decode(errors="replace")
        return spelled.replace("▁", " ").strip()

    def spoken(self, tokens: list[Token]) -> list[Token]:
        """The tokens that are detokenized."""
        return tokens

    def prepare_ids(self, tokens: list[Token]) -> list[Token]:
        """What the toolkit does to a sequence that it is given as ids."""
        return tokens

    def as_read(self, text: str) -> Aligned:
        """The line after every rewrite, also those inside a library."""
        return self.rewrite(Aligned.of(text))

    def notes(self, run: Run) -> Iterable[Note]:
        """Choices that the toolkit made. Rewrites are found from `as_read`."""
        return ()

    def extras(self, run: Run) -> dict[str, Any]:
        return {}

    def caveats(self, run: Run) -> Iterable[str]:
        """Sentences that a user should read beside this result."""
        return ()

    def produces(self, token: str) -> bool:
        """Whether ordinary text can lead to this vocab entry. Must be quick, and load nothing."""
        return is_letter_or_mark(token)

    def objection(self) -> str | None:
        """Why this vocab cannot be the toolkit's, if that is plain from a token that it lacks."""
        if self.on_unknown == "unk" and self.stand_in is None:
            return f"the vocab has no {self.stand_ins[0]}"
        return None

    def missing(self) -> str | None:
        """The file without which nothing can be encoded."""
        absent = [ROLES[role].label for role in self.needs if role not in self.files.given]
        return f"needs a {' and a '.join(absent)}" if absent else None

    def units(self, line: str) -> Sequence[Any]:
        """Hashable parts of a line whose runs add up to the line's. Coverage runs each distinct one once."""
        return (line,)

    def run_unit(self, unit: Any) -> Run:
        return self.run(unit)

    def cut(self, char: str) -> Cut:
        """The units told character by character, which lets coverage cut many lines as one array."""
        return "alone"

    # What all schemes share.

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
        return list(self.split(self.rewrite(Aligned.of(text))))

    def run(self, text: str) -> Run:
        try:
            return self.assemble(text, self.tokenize(text))
        except ToolkitStopsError as stop:
            culprit = Token(text[slice(*stop.span)], None, stop.span, "oov", "refused")
            return Run(text, [], [culprit], stop.outcome, stop.reason)

    def ids(self, run: Run) -> list[int] | None:
        if run.outcome in ("dropped", "error"):
            return None
        return [token.id for token in run.tokens if token.id is not None]

    @cached_property
    def _would_spell_phonemes(self) -> bool:
        return self.files.lexicon is None and takes_phonemes(self.vocab)

    def obstacle(self) -> str | None:
        """Why nothing can be encoded, if that is so."""
        return "reads letters, and this voice takes phonemes" if self._would_spell_phonemes else self.missing()

    def require_files(self) -> None:
        if self._would_spell_phonemes:
            raise self.vocab.source.error(PHONEME_VOICE)
        if missing := self.missing():
            raise InputError(f"The scheme {self.name} {missing}. Give it with the vocab.")

    def verdict(self, run: Run) -> str:
        """What the toolkit does with the line, in plain words."""
        lost = quote(run.lost[0].text, 12) if len(run.lost) == 1 else f"{len(run.lost):,} tokens"
        if run.lost and all(token.origin == "deleted" for token in run.lost):
            lost = quote("".join(token.text for token in run.lost), 12)
        stand_in = self.vocab.text_of.get(self.stand_in or 0, "") if run.outcome == "unk" else ""
        action = {
            "ok": "encodes the whole line",
            "unk": f"turns {lost} into {'a space' if stand_in == ' ' else stand_in}",
            "skipped": f"leaves out {lost} and carries on",
            "dropped": "drops the whole line",
            "error": "raises an error",
        }[run.outcome]
        return f"{self.toolkit} {action}" + (f": {run.reason}" if run.reason else "")


def is_letter_or_mark(token: str) -> bool:
    """One character, other than those that only stand for the space between words."""
    return len(token) == 1 and token not in " |▁"


def is_han(token: str) -> bool:
    return len(token) == 1 and "\u4e00" <= token <= "\u9fff"


def special(text: str, id: int) -> Token:
    return Token(text, id, None, "special")
