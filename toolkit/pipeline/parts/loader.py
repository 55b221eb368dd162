"""What a toolkit's own loader makes of a vocab's bytes, and the steps that many loaders share."""

import io
import json
from collections.abc import Iterator
from typing import Any, ClassVar

from ...files.vocab.vocab import Vocab
from ...messages import message, plural, sentences

# The text, the id and the line. The fields have no names, because that would triple the time for a large vocab.
LoadedEntry = tuple[str, int, int | None]
Table = dict[str, LoadedEntry]


class LoaderStopsError(Exception):
    """The toolkit cannot load the file. `reason` is a whole sentence."""

    def __init__(self, line: int | None, reason: str) -> None:
        self.line, self.reason = line, reason


class Loader:
    """A part of a scheme. Several schemes may have the same one."""

    name: ClassVar[str]

    def read(self, vocab: Vocab) -> Table:
        raise NotImplementedError

    def root_cause(self, vocab: Vocab) -> str | None:
        """If the loader stops or misreads because of a fault of the whole file, say what that fault is."""
        return None

    def is_meant_for(self, vocab: Vocab) -> bool:
        """False for a kind of file that the toolkit is never given."""
        return True

    def reservation(self, vocab: Vocab) -> str | None:
        """What a user should know although the file loads."""
        return None


def python_lines(vocab: Vocab) -> Iterator[tuple[int, str]]:
    """As `open(path, encoding="utf-8")` gives them: the BOM stays, and every line end is LF."""
    try:
        text = vocab.source.data.decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LoaderStopsError(line, message("loader-not-utf8", "The file is not UTF-8.")) from None
    return enumerate(io.StringIO(text, newline=None), 1)


def python_json(vocab: Vocab) -> Any:
    """The document as `json.load` gives it."""
    text = "".join(line for _, line in python_lines(vocab))
    if text.startswith("\ufeff"):
        raise LoaderStopsError(1, message("loader-json-bom", "The file starts with a BOM. Save it without one."))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise LoaderStopsError(error.lineno, message("loader-not-json", "The file is not JSON.")) from None


def as_we_read(vocab: Vocab) -> Table:
    return {text: (text, id, None) for text, id in vocab.id_of.items()}


def integer(text: str, line: int) -> int:
    try:
        return int(text)
    except ValueError:
        raise LoaderStopsError(line, message("loader-not-id", "{text!q} is not an integer id.", text=text)) from None


def not_a_pair(fields: int) -> str:
    return plural(
        "loader-not-pair",
        "It needs a token and an id, and the line has {count:,} field.",
        "It needs a token and an id, and the line has {count:,} fields.",
        fields,
    )


def pairs(vocab: Vocab) -> Iterator[LoadedEntry]:
    for number, line in python_lines(vocab):
        if len(row := line.split()) != 2:
            raise LoaderStopsError(number, not_a_pair(len(row)))
        yield (row[0], integer(row[1], number), number)


def unique(rows: Iterator[LoadedEntry]) -> Table:
    table: Table = {}
    for row in rows:
        if table.setdefault(row[0], row) is not row:
            raise LoaderStopsError(row[2], _listed_twice(table[row[0]], row))
    return table


def _listed_twice(first: LoadedEntry, second: LoadedEntry) -> str:
    twice = message("loader-listed-twice", "{token!q} is listed twice.", token=first[0])
    if first[1] == second[1]:
        return sentences(twice, message("loader-remove-repeat", "Both entries have the same id. Remove the second."))
    remedy = message(
        "loader-rename-repeat",
        "Remove the entry with id {second} if it was added after training. Otherwise keep it, and rename the entry "
        "with id {first} to <unused{first}>, so that the model keeps all its ids.",
        first=first[1],
        second=second[1],
    )
    return sentences(twice, remedy)


def last_wins(rows: Iterator[LoadedEntry]) -> Table:
    return {row[0]: row for row in rows}


def with_unk(table: Table) -> Table:
    if "<unk>" not in table:
        raise LoaderStopsError(None, message("loader-no-unk", "It finds no <unk>."))
    return table
