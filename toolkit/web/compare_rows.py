"""The rows of the Compare tab: each is one model under one scheme."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .. import InputError, Tokenizer
from ..api.catalog import BUILT_IN_SCHEMES, SERVED, SchemeInfo, scheme_info, scheme_names
from ..messages import message
from ..reports.grid import level_of
from ..results import Encoding, Load
from . import background
from .visit import Visit
from .workspace import Card

OPENING_SCHEMES = (
    "cjkchar",
    "bpe",
    "cjkchar+bpe",
    "fpinyin",
    "ppinyin",
    "phone+ppinyin",
    "firered",
    "funasr",
    "tts-char",
    "g2p-en",
)


@dataclass(eq=False)
class Row:
    card: Card
    info: SchemeInfo
    loading: bool = False
    error: str | None = None
    tokenizer: Tokenizer | None = None
    result: Encoding | None = None
    twin: "Row | None" = None  # an earlier row with the same ids

    @property
    def key(self) -> str:
        return f"{self.card.name}/{self.info.name}"

    @property
    def load(self) -> Load | None:
        """Only where the toolkit's loader has trouble with the vocab."""
        return self.result.load if self.result and not self.result.rests_on.is_sound else None

    @property
    def level(self) -> str:
        return level_of(self.result)

    @property
    def id_line(self) -> str:
        """The ids by sentence."""
        sentences = self.result and self.result.ids is not None and (self.result.sentences or [self.result.ids])
        return " / ".join(" ".join(map(str, sentence)) for sentence in sentences or ())


class Group(NamedTuple):
    card: Card
    rows: list[Row]
    own: Sequence[str]  # the schemes that are shown unless the visitor picks others
    chosen: str  # the scheme that is chosen on the card. It is always shown.
    remark: str | None


def group_of(visit: Visit, card: Card) -> Group:
    own, remark = _own_schemes(visit, card) if card.uploads else (OPENING_SCHEMES, None)
    own = [*dict.fromkeys([*SERVED, *own])]  # Whoever served a function wants to see it.
    chosen = visit.choice("scheme", card)
    picked = visit.under(visit.key("show/", card)) | {chosen: "true"}
    shown = [
        name for name in dict.fromkeys([*own, *scheme_names()]) if picked.get(name, str(name in own).lower()) == "true"
    ]
    return Group(card, [Row(card, scheme_info(name)) for name in shown], own, chosen, remark)


def _own_schemes(visit: Visit, card: Card) -> tuple[list[str], str | None]:
    model = visit.model(card)
    try:
        own = model.schemes()
    except InputError as error:
        return [], error.message
    if not own:
        return [], message("page-no-fit", "No scheme fits these files yet. A vocab of phones needs its lexicon.")
    guess = message("page-guesses", "These rows are guesses, because the files name no toolkit. Choose yours above.")
    return own, None if model.is_known or visit.choice("scheme", card) else guess


def fill(rows: Sequence[Row], visit: Visit, text: str) -> None:
    for row in rows:
        try:
            row.tokenizer = visit.tokenizer(row.card, row.info.name)
            row.loading = not background.scheme_is_ready(row.info.name)
            row.result = None if row.loading else row.tokenizer.encode(text)
        except InputError as error:
            row.error = error.message
        except Exception as error:
            if row.info.name in BUILT_IN_SCHEMES:
                raise
            # A fault in another package's code must not hide the other rows.
            row.error = message(
                "page-scheme-fails",
                "The scheme {scheme} failed with {error!q}.",
                scheme=row.info.name,
                error=repr(error),
            )


def mark_twins(rows: Sequence[Row]) -> None:
    """Ids can be compared only between rows that have the same vocab."""
    firsts: dict[object, Row] = {}
    for row in rows:
        if not (row.tokenizer and row.result and row.result.ids):
            continue
        vocab = row.tokenizer.setup.files["vocab"].sha256
        if (twin := firsts.setdefault((vocab, *row.result.ids), row)) is not row:
            row.twin = twin
