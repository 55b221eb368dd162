"""The difference between the vocabs of two models."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..diagnosis.vocab.difference import Change, Difference, IdRun, described, difference, meanings, runs_of
from ..diagnosis.vocab.finding import Finding, quote_some
from ..drawable import Drawable
from ..files.vocab.vocab import Vocab
from ..messages import Message, message, plural
from .copies import disagreeing_copies
from .model import Model
from .opening import as_model
from .vocabs import vocab_of

_LISTED = 40  # If there are more changes of one kind, the longest runs are given instead.
_RUNS = 12


class Summary(NamedTuple):
    """The changes of one kind, short enough to read."""

    tokens: list[Change]
    runs: list[Message]
    unlisted: int


class VocabDiff(dict[str, list[Any]], Drawable):
    """The lists `added`, `removed` and `moved`, which hold the real differences. The rest are attributes."""

    def __init__(self, old: Vocab, new: Vocab, changes: Difference, findings: list[Finding], unread: list[str]) -> None:
        super().__init__(
            added=[change.text for change in changes.added],
            removed=[change.text for change in changes.removed],
            moved=[{"text": text, "from": before, "to": after} for text, before, after in changes.moved],
        )
        self._changes, self._unread = changes, unread
        self.files = (old.name, new.name)
        self.left_out = changes.left_out
        self.respelled = changes.respelled
        self.findings = findings  # of a model whose copies of its vocab disagree
        self.only_appends = not (changes.removed or changes.moved or findings) and _keeps_old_ids(old, new, changes)

    @property
    def differs(self) -> bool:
        return bool(self._changes or self.findings)

    @property
    def summaries(self) -> dict[str, Summary]:
        changes = self._changes
        removed = [change for change in changes.removed if change.old_id not in changes.garbled]
        return {"added": _summary(changes.added), "removed": _summary(removed), "moved": _summary(changes.moved)}

    @property
    def notes(self) -> list[str]:
        return [*self._notes()]

    def _notes(self) -> Iterator[str]:
        yield from self._unread
        if self.findings and self.files[0] != self.files[1]:
            yield message("diff-files", "These figures compare {old} with {new}.", old=self.files[0], new=self.files[1])
        if self._changes.garbled:
            yield plural(
                "diff-garbled",
                "{count:,} of the removed tokens is only part of a character, and {file} has U+FFFD in its place. "
                "Text that needs it comes out damaged, so convert the model again.",
                "{count:,} of the removed tokens are only part of a character, and {file} has U+FFFD in their place. "
                "Text that needs them comes out damaged, so convert the model again.",
                len(self._changes.garbled),
                file=self.files[1],
            )
        if self.left_out:
            yield plural(
                "diff-left-out",
                "{count:,} special token is in only one of the files, after the other's last id: {tokens}. Exports "
                "often leave such tokens out, so it does not count as a difference.",
                "{count:,} special tokens are in only one of the files, after the other's last id: {tokens}. Exports "
                "often leave such tokens out, so they do not count as differences.",
                len(self.left_out),
                tokens=quote_some(self.left_out),
            )
        for id, old, new in self.respelled:
            yield message(
                "diff-respelled",
                "Id {id:,} was {old!q} and is {new!q}. Toolkits use these names for the same token, so this does not "
                "count as a difference.",
                id=id,
                old=old,
                new=new,
            )

    def as_json(self) -> dict[str, Any]:
        """A key other than the three lists is there only if it has something to say."""
        more = {
            "left_out": self.left_out,
            "respelled": [each._asdict() for each in self.respelled],
            "runs": [_run_as_json(run) for run in runs_of(self._changes.moved) if run.length > 1],
            "findings": [finding._asdict() for finding in self.findings],
            "notes": self.notes,
        }
        return self | {key: value for key, value in more.items() if value}


def diff(old: Model, new: Model) -> VocabDiff:
    """List the tokens that the `new` vocab has `added`, `removed` and `moved`, against the `old` one.

    Tokens are compared by what they mean, so one vocab in two formats has no difference.

    Args:
        old: The earlier model, from `open_model`.
        new: The later model, from `open_model`.

    >>> diff(open_model("vocab/bpe.model"), open_model("vocab/bpe-tokens.txt"))
    {'added': ['#0', '#1'], 'removed': [], 'moved': []}
    """
    old, new = as_model(old), as_model(new)
    before, after = vocab_of(old), vocab_of(new)
    old_copies, new_copies = disagreeing_copies(old, before), disagreeing_copies(new, after)
    olds, news = ({copy.vocab.name: copy.vocab for copy in each} for each in (old_copies, new_copies))
    # A copy that disagrees with its model's vocab is compared too, and the pair that differs most is shown.
    pairs = [(before, after), *((olds.get(name, before), news.get(name, after)) for name in olds | news)]
    sizes = {model.output_size.value for model in (old, new) if model.output_size}
    compared = ((*pair, difference(*pair, same_outputs=len(sizes) < 2)) for pair in pairs)
    findings = [*dict.fromkeys(copy.finding for copy in old_copies + new_copies)]
    unread = [*dict.fromkeys(old.left_unread + new.left_unread)]
    return VocabDiff(*max(compared, key=lambda each: len(each[2])), findings, unread)


def _keeps_old_ids(old: Vocab, new: Vocab, changes: Difference) -> bool:
    """An id in a gap has been trained already, and the id of a duplicate too."""
    last = min(old.last_id, new.last_id) if changes.left_out else old.last_id
    skipped = {each.id for each in changes.respelled}

    def held(vocab: Vocab) -> set[tuple[int, bytes]]:
        meaning = meanings(vocab)
        return {(id, meaning[text]) for text, id, _ in vocab if id <= last and id not in skipped}

    return held(old) == held(new) and all((change.new_id or 0) > old.last_id for change in changes.added)


def _summary(changes: list[Change]) -> Summary:
    if len(changes) <= _LISTED:
        return Summary(changes, [], 0)
    longest = sorted(runs_of(changes), key=lambda run: -run.length)
    shown = longest[:_RUNS]
    runs = [
        message(
            "diff-run",
            "{run}, from {first!q} to {last!q}",
            run=described(run),
            first=run.first.text,
            last=run.last.text,
        )
        for run in shown
        if run.length > 1
    ]
    return Summary([run.first for run in shown if run.length == 1], runs, sum(run.length for run in longest[_RUNS:]))


def _run_as_json(run: IdRun) -> dict[str, int | None]:
    return {"from": run.first.old_id, "to": run.first.new_id, "count": run.length}
