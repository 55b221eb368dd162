"""Lines that a Python program holds, such as a list or a pandas Series, as a corpus."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from ... import limits
from ...arguments import is_iterable, require, require_paths, wrong_type
from ...errors import InputError, choice_error, file_error
from ...messages import message
from ..source import StrPath
from .batches import Section
from .blocks import Block, CorpusFile, Saved, one_line
from .corpus import Corpus
from .layout_recognition import recognise_layout
from .layouts import Layout

GivenCorpus: TypeAlias = StrPath | Iterable[os.PathLike[str]] | Iterable[str | None]

_NAME = message("corpus-in-memory", "lines in memory")
_ITEM = message("the-item", "The item")
_LAYOUTS = ("plain", "kaldi", "jsonl", "filelist")  # In these, each line is a whole record.
_BLOCK_LINES = 5_000
_INSPECTED = 100
_FILE_NAME = re.compile(r"\S+\.[a-z]\w{1,6}")


def corpus_from(given: Any, layout: object, column: object, encoding: Any) -> Corpus:
    """A string is a path. In an iterable, a string is a line, and only a `Path` is a file."""
    require(str | None, layout=layout, column=column, encoding=encoding)
    if isinstance(given, str | os.PathLike):
        given = [Path(os.fsdecode(given))]
    if getattr(given, "ndim", 1) > 1:
        raise InputError(message("corpus-table", 'Give only the column of the transcripts, as in table["text"].'))
    if not is_iterable(given) or isinstance(given, bytes | bytearray | Mapping):
        raise wrong_type("corpus", "str | Path | list[Path] | Iterable[str]", given)
    rest = iter(given)
    head = [*islice(rest, _INSPECTED)]
    if not head:
        raise InputError(message("corpus-no-items", "The corpus is empty. Give at least one line, or one file."))
    if any(isinstance(item, os.PathLike) for item in head):
        for path in (paths := [*head, *rest]):
            require_paths(corpus=path)
        return Corpus.of(paths, encoding)
    if layout is None and _look_like_paths(head):
        problem = message(
            "corpus-strings-are-paths",
            "These strings, such as {first!q}, name files, but a list of strings is read as lines. To read the files, "
            'give each as a pathlib.Path. To read the strings themselves, pass layout="plain".',
            first=head[0],
        )
        raise InputError(problem)
    if layout is not None and layout not in _LAYOUTS:
        raise choice_error(message("a-layout-of-lines", "layout for lines in memory"), str(layout), _LAYOUTS)
    # No output may replace an open file that the lines come from.
    source = getattr(given, "name", None) if isinstance(given, io.IOBase) else None
    sources = (Path(source),) if isinstance(source, str) else ()
    items = given if isinstance(given, Sized) and rest is not given else chain(head, rest)
    return LinesInMemory(_NAME, (CorpusFile(None, label=_NAME),), sources, items=items)


def _look_like_paths(items: Sequence[object]) -> bool:
    """A name with a typing error among the names of real files must not turn them all into sentences."""
    if not all(isinstance(item, str) and item.strip("./") for item in items):
        return False
    exists = {str(item): os.path.exists(str(item)) for item in items}  # noqa: PTH110 (Path.exists can raise)
    return any(exists.values()) and all(found or _FILE_NAME.fullmatch(name) for name, found in exists.items())


@dataclass(frozen=True)
class LinesInMemory(Corpus):
    """Each item is one line. A missing value is an empty line, and a line break inside an item is a space."""

    items: Any = ()

    def sections(self, layout: str | None, column: str | None) -> Iterator[Section]:
        file, items, done, has_text = self.files[0], iter(self.items), 0, False
        total = len(self.items) if isinstance(self.items, Sized) else 0
        recognised = Layout("plain", self.name)
        while lines := [_line(item, number) for number, item in enumerate(islice(items, _BLOCK_LINES), done + 1)]:
            saved = Saved("utf-8", "", ["\n"] * len(lines)) if file.verbatim else None
            block = Block(done + 1, "\n".join(lines) + "\n", (done + len(lines)) / total if total else 0.0, saved)
            if not has_text and (has_text := not block.text.isspace()) and (layout or column):
                recognised = recognise_layout(self.name, block, layout or "plain", column)
            done += len(lines)
            yield Section(file, 0, recognised, block)
        if not has_text:
            raise InputError(message("corpus-lines-empty", "All of the lines are empty. Give some transcripts."))

    def replaced_by(self, text: str) -> Any:
        """The lines of `text` in place of the items: as a Series with the same index, or else as a list."""
        pairs = zip(self.items, text.split("\n")[:-1], strict=True)
        # An item keeps its own line end, so that lines from `readlines` can go to `writelines`.
        new = [line + item[len(item.rstrip("\r\n")) :] if isinstance(item, str) else item for item, line in pairs]
        pandas = sys.modules.get("pandas")
        if not (pandas and isinstance(self.items, pandas.Series)):
            return new
        dtype = "category" if self.items.dtype == "category" else self.items.dtype  # The categories have changed.
        return pandas.Series(new, self.items.index, dtype, self.items.name)


def _line(item: Any, number: int) -> str:
    if not isinstance(item, str) and _is_missing(item):
        return ""
    try:
        limits.check_text(item, _ITEM, limits.CORPUS_LINE_CHARS)
    except InputError as error:
        raise file_error(_NAME, error.message, number) from None
    return one_line(item.rstrip("\r\n"))


def _is_missing(item: object) -> bool:
    pandas = sys.modules.get("pandas")
    return item is None or (isinstance(item, float) and item != item) or bool(pandas and pandas.isna(item) is True)
