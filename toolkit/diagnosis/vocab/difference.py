"""How two vocabs differ in what their ids mean, however each file spells its tokens."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ...files.vocab.vocab import BLANKS, UNKNOWNS, Vocab, is_special
from ...messages import Message, message, plural
from .makeup import shown_text, spelling_of

# Each group has the names that toolkits give to one token.
_SYNONYMS = (BLANKS, UNKNOWNS, (" ", "|", "▁", "<space>"))
_GROUP_OF = {name: group for group in _SYNONYMS for name in group}
_OLDER_NAMES = {b"<|nocaptions|>": b"<|nospeech|>"}


class Change(NamedTuple):
    text: str
    old_id: int | None  # None if the token was added
    new_id: int | None  # None if it was removed


class Respelling(NamedTuple):
    id: int
    old: str
    new: str


class IdRun(NamedTuple):
    """Neighbouring ids that changed alike. They are the old vocab's ids, unless the tokens were added."""

    first: Change
    last: Change
    length: int


@dataclass(frozen=True)
class Difference:
    added: list[Change]
    removed: list[Change]
    moved: list[Change]
    garbled: set[int]  # the ids of those removed tokens that lost their bytes to U+FFFD
    # These two are no real differences.
    left_out: list[str]
    respelled: list[Respelling]

    def __len__(self) -> int:
        return len(self.added) + len(self.removed) + len(self.moved)


def meanings(vocab: Vocab) -> dict[str, bytes]:
    """What each entry stands for: `Ġthe` and the base64 `IHRoZQ==` both give ` the`."""
    spelling = spelling_of(vocab) or str.encode
    return {text: _OLDER_NAMES.get(meaning := spelling(text), meaning) for text in vocab.texts}


def difference(old: Vocab, new: Vocab, same_outputs: bool = True) -> Difference:
    """Only between two formats is a new name or a missing special token put down to an export."""
    before, after = _by_meaning(old), _by_meaning(new)
    moved = [
        Change(text, id, after[key][1]) for key, (text, id) in before.items() if key in after and after[key][1] != id
    ]
    removed = {key: Change(text, id, None) for key, (text, id) in before.items() if key not in after}
    added = {key: Change(text, None, id) for key, (text, id) in after.items() if key not in before}
    garbled = _garbled(removed, new)
    is_export = old.format != new.format
    respelled = _respelled(removed.values(), added.values()) if is_export else []
    left_out = _left_out(removed.values(), added.values(), old, new) if is_export and same_outputs else []
    apart = {*left_out, *(name for each in respelled for name in (each.old, each.new))}
    return Difference(
        [change for change in added.values() if change.text not in apart and change.new_id not in garbled],
        [change for change in removed.values() if change.text not in apart],
        [change for change in moved if change.new_id not in garbled],
        garbled,
        left_out,
        respelled,
    )


def runs_of(changes: Iterable[Change]) -> list[IdRun]:
    def place(change: Change) -> int:
        return (change.new_id or 0) if change.old_id is None else change.old_id

    def kind(numbered: tuple[int, Change]) -> tuple[int, int | None]:
        position, change = numbered
        return place(change) - position, None if change.new_id is None else change.new_id - place(change)

    groups = ([change for _, change in group] for _, group in groupby(enumerate(sorted(changes, key=place)), kind))
    return [IdRun(group[0], group[-1], len(group)) for group in groups]


def described(run: IdRun) -> Message:
    """`ids 50,358 to 51,864 moved up by one`"""
    (_, old, new), (_, last_old, last_new) = run.first, run.last
    first, last = (new, last_new) if old is None else (old, last_old)
    several = message("run-ids", "ids {first:,} to {last:,}", first=first, last=last)
    ids = several if run.length > 1 else message("run-id", "id {id:,}", id=first)
    if old is None:
        return plural("run-added", "{ids} is new", "{ids} are new", run.length, ids=ids)
    if new is None:
        return plural("run-removed", "the token of {ids} is gone", "the tokens of {ids} are gone", run.length, ids=ids)
    if new > old:
        return plural("run-up", "{ids} moved up by one", "{ids} moved up by {count:,}", new - old, ids=ids)
    return plural("run-down", "{ids} moved down by one", "{ids} moved down by {count:,}", old - new, ids=ids)


def _by_meaning(vocab: Vocab) -> dict[bytes, tuple[str, int]]:
    return {meaning: (shown_text(vocab, text), vocab.id_of[text]) for text, meaning in meanings(vocab).items()}


def _garbled(removed: Mapping[bytes, Change], new: Vocab) -> set[int]:
    """The ids at which an old converter wrote U+FFFD for the bytes that are only part of a character."""
    spelling = spelling_of(new) or str.encode
    return {
        change.old_id
        for meaning, change in removed.items()
        if change.old_id in new.text_of
        if spelling(new.text_of[change.old_id]) == meaning.decode(errors="replace").encode()
    }


def _respelled(removed: Iterable[Change], added: Iterable[Change]) -> list[Respelling]:
    names = {change.new_id: change.text for change in added}
    return [
        Respelling(id, text, names[id])
        for text, id, _ in removed
        if id is not None and names.get(id) in _GROUP_OF.get(text, ())
    ]


def may_be_left_out(text: str, vocab: Vocab) -> bool:
    """Whisper's own special tokens are like `<|en|>`. One such as `<laugh>` is the user's, and the model writes it."""
    return is_special(text) and (text.startswith("<|") or "<|startoftranscript|>" not in vocab)


def _left_out(removed: Iterable[Change], added: Iterable[Change], old: Vocab, new: Vocab) -> list[str]:
    """A model needs its blank and its unknown token. Either file may be the one that lacks Whisper's markers."""
    cut_off = (text for text, id, _ in removed if (id or 0) > new.last_id)
    return [
        *(text for text in cut_off if may_be_left_out(text, old) and text not in _GROUP_OF),
        *(text for text, _, id in added if (id or 0) > old.last_id and text.startswith("<|") and text.endswith("|>")),
    ]
