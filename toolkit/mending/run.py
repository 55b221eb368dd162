"""Streams a corpus through the workers into files, which appear only when all of it is written."""

import gzip
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import IO

from ..coverage.fold import in_order
from ..errors import file_error
from ..files.corpus import CorpusFile
from ..files.corpus_opening import open_corpus
from ..files.layouts import Layout
from ..files.output import Spreadsheet, whole_file
from ..files.parquet import ParquetLayout
from ..files.parquet_writer import KEYED, RowWriter, keyed
from ..messages import message
from ..results import Setup
from .report import FixReport
from .transcripts import Treatment
from .worker import Job, mend_block

_COLUMNS = ("line", "before", "after", "causes", "is_mended")


def mend_file(
    corpus: CorpusFile,
    treatment: Treatment,
    setup: Setup,
    output: Path,
    rejects: Path | None,
    changes: Path | None,
    layout: str | None,
    column: str | None,
    executor: Executor | None,
) -> Iterator[FixReport]:
    recognised, blocks = open_corpus(corpus, layout, column)
    report = FixReport(setup=setup, layout=recognised)
    is_parquet = isinstance(recognised, ParquetLayout)
    blocks = map(keyed, blocks) if is_parquet else blocks
    task = partial(mend_block, Job(treatment, KEYED if is_parquet else recognised, changes is not None))
    with ExitStack() as stack:
        kept = _corpus_file(stack, output, corpus, recognised)
        rejected = _corpus_file(stack, rejects, corpus, recognised) if rejects else None
        listed = Spreadsheet(stack.enter_context(whole_file(changes)), _COLUMNS) if changes else None
        for result in stack.enter_context(closing(in_order(executor, task, blocks))):
            kept.write(result.output)
            if rejected:
                rejected.write(result.rejects)
            if listed:
                listed.add((*row[:3], " ".join(row.causes), "yes" if row.is_mended else "no") for row in result.changes)
            report.add(result.counts)
            report.progress = result.progress
            yield report
        if not report.lines:
            raise file_error(
                corpus.name,
                message(
                    "fix-no-transcripts",
                    "read as {layout}, it has no transcript. Choose another layout or column.",
                    layout=recognised.description,
                ),
                flag=message("flags-layout", "--column or --layout"),
            )
        # A full disk must show before the first of the files takes its place.
        for file in filter(None, (kept, rejected)):
            file.flush()
    report.progress = 1.0


def _corpus_file(
    stack: ExitStack, path: Path, corpus: CorpusFile, layout: Layout
) -> IO[bytes] | gzip.GzipFile | RowWriter:
    file: IO[bytes] = stack.enter_context(whole_file(path)).buffer
    if isinstance(layout, ParquetLayout):
        if path.suffix.lower() == ".gz":
            raise file_error(
                path.name, message("fix-parquet-gzip", "Parquet is not gzipped. End the name in .parquet.")
            )
        return stack.enter_context(closing(RowWriter(file, corpus, layout)))
    if path.suffix.lower() != ".gz":
        return file
    # With no name and no time in it, the same corpus gives the same bytes.
    return stack.enter_context(gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0))
