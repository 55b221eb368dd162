"""The check of a vocab against another copy of it among the model's files."""

from ...files.vocab.vocab import Vocab
from ...messages import Message, message, sentences
from .difference import IdRun, described, difference, may_be_left_out, meanings, runs_of
from .finding import Finding
from .makeup import shown_text

_SAME_VOCAB_FROM = 1 / 3  # of the larger one's tokens; Whisper's English and multilingual vocabs share over half


def against_copy(vocab: Vocab, copy: Vocab) -> Finding | None:
    """None if they agree, or if the other file has so few of the tokens that it is the vocab of something else."""
    ours, theirs = meanings(vocab), meanings(copy)
    if len({*ours.values()} & {*theirs.values()}) < _SAME_VOCAB_FROM * max(len(ours), len(theirs)):
        return None
    changes = difference(vocab, copy)
    touched = {id for each in (*changes.added, *changes.removed, *changes.moved) for id in each[1:] if id is not None}
    if not (ids := sorted(id for id in touched if _conflict_at(id, vocab, copy) or _conflict_at(id, copy, vocab))):
        return None
    opening = message(
        "finding-copies",
        "The model has its vocab twice, and {first} and {second} disagree from id {id:,} on.",
        id=ids[0],
        first=vocab.name,
        second=copy.name,
    )
    longest = max(runs_of(changes.moved), key=lambda run: run.length, default=None)
    said = sentences(
        opening,
        _at(ids[0], vocab, copy),
        _shift(longest, len(changes.moved), copy) if longest and longest.length > 1 else None,
        _at(ids[1], vocab, copy) if changes.moved and len(ids) > 1 else None,
        message("finding-copies-remedy", "Take both files from the checkpoint that was trained, or export it again."),
    )
    return Finding("vocabs-disagree", "error", None, said)


def _conflict_at(id: int, one: Vocab, other: Vocab) -> bool:
    """A file may leave out special tokens, and a vocab.json leaves out every token that was added later."""
    if id not in one.text_of:
        return False
    text = one.text_of[id]
    is_cut_off = id > other.last_id and not may_be_left_out(shown_text(one, text), one) and other.name != "vocab.json"
    return id in other.text_of or text in other or is_cut_off


def _at(id: int, vocab: Vocab, copy: Vocab) -> Message:
    first, second = (
        message("finding-copies-token", "{token!q}", token=shown_text(each, each.text_of[id]))
        if id in each.text_of
        else message("finding-copies-nothing", "no token")
        for each in (vocab, copy)
    )
    return message(
        "finding-copies-at",
        "Id {id:,} is {first} in {first_file}, but {second} in {second_file}.",
        id=id,
        first=first,
        first_file=vocab.name,
        second=second,
        second_file=copy.name,
    )


def _shift(run: IdRun, moved: int, copy: Vocab) -> Message:
    return message(
        "finding-copies-shift",
        "In {file}, {count:,} tokens have other ids: {run}.",
        count=moved,
        file=copy.name,
        run=described(run),
    )
