"""What each toolkit's own loader makes of a vocab's bytes."""

import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from ..errors import counted, quote
from ..files.vocab import Vocab
from ..schemes.tts_char import NEVER_MATCHED

_INT32 = range(-(2**31), 2**31)
_CPP_INTEGER = re.compile(rb"[-+]?[0-9]{1,18}")


class Load(NamedTuple):
    verdict: Literal["ok", "misreads", "fails"]
    line: int | None = None
    reason: str = "It reads every token with its id."


class _LoaderStopsError(Exception):
    def __init__(self, line: int | None, reason: str) -> None:
        self.line, self.reason = line, reason


# Text, id and line. A plain tuple, since a named one triples the time for a large vocab.
_Row = tuple[str, int, int | None]
Table = dict[str, _Row]


def _python_lines(vocab: Vocab) -> Iterator[tuple[int, str]]:
    """As `open(path, encoding="utf-8")` gives them: the BOM stays, and every line end is LF."""
    try:
        text = vocab.source.data.decode()
    except UnicodeDecodeError as error:
        raise _LoaderStopsError(error.object.count(b"\n", 0, error.start) + 1, "the file is not UTF-8") from None
    return enumerate(io.StringIO(text, newline=None), 1)


def _integer(text: str, line: int) -> int:
    try:
        return int(text)
    except ValueError:
        raise _LoaderStopsError(line, f"{quote(text)} is not an integer id") from None


def _pairs(vocab: Vocab) -> Iterator[_Row]:
    for number, line in _python_lines(vocab):
        if len(row := line.split()) != 2:
            raise _LoaderStopsError(
                number, f"it needs a token and an id, and the line has {counted(len(row), 'field')}"
            )
        yield (row[0], _integer(row[1], number), number)


def _cpp_rows(vocab: Vocab, trims: bool = True) -> Iterator[_Row]:
    id = 0
    for number, line in enumerate(io.BytesIO(vocab.source.data), 1):
        row = line.split()
        if len(row) > 2:
            raise _LoaderStopsError(number, "the line has a third field")
        if len(row) == 2 and not _CPP_INTEGER.fullmatch(row[1]):
            raise _LoaderStopsError(number, "the second field is not an integer id")
        if len(row) == 1 and not trims and not line.removesuffix(b"\n").endswith(row[0]):
            # A CR or a space after a lone id makes it a token, which is left with the id before it.
            yield row[0].decode(errors="replace"), id, number
        elif row and _CPP_INTEGER.fullmatch(row[-1]):  # any other line is logged and passed over
            id = max(_INT32[0], min(int(row[-1]), _INT32[-1]))
            yield row[0].decode(errors="replace") if len(row) == 2 else " ", id, number


def _unique(rows: Iterator[_Row]) -> Table:
    table: Table = {}
    for row in rows:
        if table.setdefault(row[0], row) is not row:
            raise _LoaderStopsError(row[2], f"{quote(row[0])} is listed twice")
    return table


def _last_wins(rows: Iterator[_Row]) -> Table:
    return {row[0]: row for row in rows}


def _with_unk(table: Table, why: str = "") -> Table:
    if "<unk>" not in table:
        raise _LoaderStopsError(None, f"it finds no <unk>{why}")
    return table


def _sherpa_cpp(vocab: Vocab) -> Table:
    return _last_wins(reversed(list(_cpp_rows(vocab))))


def _sherpa_tts_char(vocab: Vocab) -> Table:
    def characters() -> Iterator[_Row]:
        for text, id, line in _cpp_rows(vocab, trims=False):
            if text not in NEVER_MATCHED:
                if len(text) != 1:
                    raise _LoaderStopsError(line, f"{quote(text)} is more than one code point")
                yield text, id, line

    # The model's metadata holds these ids, so nothing is lost by ignoring them.
    return _unique(characters()) | {t: (t, vocab.id_of[t], None) for t in NEVER_MATCHED if t in vocab}


def _firered(vocab: Vocab) -> Table:
    def rows() -> Iterator[_Row]:
        for number, line in _python_lines(vocab):
            text, *rest = line.split() or [" "]
            if rest and _integer(rest[0], number) != number - 1:
                raise _LoaderStopsError(number, f"the id must be {number - 1}, the line number from 0")
            yield (" " if text == "<space>" else text, number - 1, number)

    return _with_unk(_unique(rows()))


def _funasr(vocab: Vocab) -> Table:
    if vocab.format == "json-list":
        if vocab.source.data.startswith(b"\xef\xbb\xbf"):
            raise _LoaderStopsError(1, "JSON must not start with a byte order mark")
        texts = json.loads("".join(line for _, line in _python_lines(vocab)))
        return _with_unk(_unique((text, id, None) for id, text in enumerate(texts)))
    if vocab.format == "yaml":  # the config is its own token list
        return _with_unk(_unique(iter(vocab)))
    table = _unique((line.rstrip(), number - 1, number) for number, line in _python_lines(vocab))
    return _with_unk(table, ", as it takes each whole line for a token" if "<unk>" in vocab else "")


def _uniaudio(vocab: Vocab) -> Table:
    return _last_wins((line.partition(" ")[0], number - 1, number) for number, line in _python_lines(vocab))


def _f5(vocab: Vocab) -> Table:
    return _last_wins((line[:-1], number - 1, number) for number, line in _python_lines(vocab))


LOADERS: dict[str, Callable[[Vocab], Table]] = {
    "sherpa-python": lambda vocab: _unique(_pairs(vocab)),
    "sherpa-cpp": _sherpa_cpp,
    "sherpa-tts-char": _sherpa_tts_char,
    "firered": _firered,
    "funasr": _funasr,
    "uniaudio": _uniaudio,
    "wenet": lambda vocab: _last_wins(_pairs(vocab)),
    "f5": _f5,
}

_verdicts: WeakKeyDictionary[Vocab, dict[str, Load]] = WeakKeyDictionary()


def is_predicted(vocab: Vocab, loader: str) -> bool:
    return loader in _verdicts.get(vocab, ())


def predict_load(vocab: Vocab, loader: str) -> Load:
    known = _verdicts.setdefault(vocab, {})
    if loader not in known:
        try:
            known[loader] = _compare(vocab, LOADERS[loader](vocab))
        except _LoaderStopsError as stop:
            known[loader] = Load("fails", stop.line, f"It stops: {stop.reason}.")
        if loader == "f5" and known[loader].verdict == "ok" and vocab.text_of.get(0) != " ":
            known[loader] = Load("ok", None, "It loads for inference. Training stops, because id 0 is not the space.")
    return known[loader]


def _compare(vocab: Vocab, table: Table) -> Load:
    id_of = vocab.id_of
    if wrong := [row for text, row in table.items() if id_of.get(text) != row[1]]:
        text, id, line = min(wrong, key=lambda row: row[2] or 0)
        meant = f"its id is {id_of[text]}" if text in id_of else "the vocab has no such token"
        return Load("misreads", line, f"It reads {quote(text)} with id {id}, but {meant}.")
    if len(table) < len(id_of):
        missed = next(entry for entry in vocab if entry.text not in table)
        return Load("misreads", missed.line, f"It does not see the token {quote(missed.text)}.")
    return Load("ok")
