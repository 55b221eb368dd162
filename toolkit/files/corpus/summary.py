"""How the files of a corpus were read, for its reports."""

from dataclasses import replace
from typing import Any

from ...messages import message, plural
from .batches import Batch, PlacedText, is_blank_file
from .corpus import Corpus
from .layouts import Layout

_NAMED = 5
_PREVIEWED = 4


class CorpusSummary:
    """It is updated with each batch, and holds only data that can be pickled."""

    def __init__(self, corpus: Corpus) -> None:
        self.name, self.is_one_file, self.passed_over = corpus.name, corpus.is_one_file, corpus.passed_over
        self.files = len(corpus.files)
        self._layouts: dict[str, Layout] = {}  # the first of each description

    def note(self, batch: Batch) -> Batch:
        for section in batch.sections:
            if self.is_one_file or not is_blank_file(section.block):
                self._layouts.setdefault(section.layout.description, section.layout)
        return batch

    @property
    def layout(self) -> Layout:
        """The layout of the first file."""
        return next(iter(self._layouts.values()), None) or Layout("plain", self.name)

    @property
    def layout_name(self) -> str:
        return self.layout.name if len({layout.name for layout in self._layouts.values()}) < 2 else "mixed"

    @property
    def description(self) -> str:
        if self.is_one_file:
            return self.layout.description
        layouts = _listed([*self._layouts] or [self.layout.description])
        return plural(
            "corpus-files", "{count:,} file ({layouts})", "{count:,} files ({layouts})", self.files, layouts=layouts
        )

    @property
    def notice(self) -> str | None:
        if not self.passed_over:
            return None
        return plural(
            "corpus-passed-over",
            "{count:,} file was not read, because it does not seem to be a transcript: {files}. To read it, "
            "give it as a file of its own.",
            "{count:,} files were not read, because they do not seem to be transcripts: {files}. To read one, "
            "give it as a file of its own.",
            len(self.passed_over),
            files=[*self.passed_over[:_NAMED], *["…"] * (len(self.passed_over) > _NAMED)],
        )

    def as_json(self) -> dict[str, Any]:
        columns = {_column(layout) for layout in self._layouts.values()}
        several = {} if self.is_one_file else {"files": self.files, "not_read": [*self.passed_over]}
        column = columns.pop() if len(columns) == 1 else None
        return {"name": self.name, "layout": self.layout_name, "column": column, **several}


def preview(corpus: Corpus, layout: str | None, column: str | None) -> tuple[CorpusSummary, list[PlacedText]]:
    """The layouts and the first transcripts of the first few files."""
    summary, first = CorpusSummary(corpus), []
    shown = corpus.files[:_PREVIEWED]
    for file in shown:
        records = summary.note(next(replace(corpus, files=(file,)).batches(layout, column))).records()
        first += [
            PlacedText(records.place(at), text) for at, text in enumerate(records.texts[: _PREVIEWED // len(shown)])
        ]
    return summary, first


def _column(layout: Layout) -> str | None:
    return layout.columns[layout.column] if isinstance(layout.column, int) else layout.column


def _listed(descriptions: list[str]) -> str:
    first, *rest = descriptions[:_NAMED] + ["…"] * (len(descriptions) > _NAMED)
    for other in rest:
        first = message("corpus-layouts", "{first}; {other}", first=first, other=other)
    return first
