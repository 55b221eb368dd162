"""`fix`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from ..api.coverage import LAYOUTS, process_pool
from ..api.mending import CHANGE_ACTIONS, FixReport, mending
from ..errors import InputError, counted, printable
from ..files.output import refuse_overwriting
from ..messages import message
from .coverage import _corpus, _positive
from .shared import (
    Commands,
    add_command,
    add_scheme_flags,
    exit_status,
    label,
    model_paths,
    print_json,
    tokenizers,
    utf8,
)

_SHOWN = 5


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "fix", fix)
    parser.add_argument("corpus", metavar="CORPUS", help="a file of transcripts, or - for standard input")
    parser.add_argument("output", metavar="OUTPUT", type=Path, help="the new corpus; gzipped if it ends in .gz")
    add_scheme_flags(parser)
    parser.add_argument("--layout", choices=LAYOUTS, help="default: recognised")
    parser.add_argument("--column", help="the transcript's header, JSON key, or position from 1")
    parser.add_argument("--jobs", type=_positive, default=min(os.cpu_count() or 1, 4), metavar="N", help="processes")
    parser.add_argument("--rejects", type=Path, metavar="FILE", help="move the lines that cannot be wholly mended here")
    parser.add_argument("--changes", type=Path, metavar="CSV", help="write every changed line, before and after")
    parser.add_argument("--only", action="append", metavar="CAUSE", help=f"repeatable: {', '.join(CHANGE_ACTIONS)}")
    parser.add_argument(
        "--replace", action="append", default=[], type=utf8, metavar="FROM=TO", help="repeatable; your own rule"
    )


def fix(options: Namespace) -> int:
    """Write a corpus again, with its transcripts mended for one model."""
    corpus = "/dev/stdin" if options.corpus == "-" else options.corpus
    refuse_overwriting([options.output, options.rejects, options.changes], [corpus, *model_paths(options)])
    report = _mend(options)
    if options.json:
        print_json(report.as_json())
    else:
        print(*map(printable, _readable(report)), sep="\n")
    if report.broken:
        line, reason = report.broken[0]
        copied = counted(report.broken_records, "broken record")
        print(f"vocabscope: {copied} copied unchanged; the first, line {line}: {reason}", file=sys.stderr)
    return exit_status(options, bool(report.lines_still_losing or report.broken))


def _mend(options: Namespace) -> FixReport:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from concurrent.futures import BrokenExecutor

    from tqdm import tqdm

    tokenizer, *others = tokenizers(options, "coverage")
    if others and (options.scheme or len(options.model or ()) > 1):
        raise InputError(message("fix-one-scheme", "A corpus is mended for one model and one scheme. Name only one."))
    with ExitStack() as stack:
        reports = mending(
            _corpus(options),
            tokenizer,
            options.output,
            rejects=options.rejects,
            changes=options.changes,
            only=options.only and [cause for given in options.only for cause in given.split(",")],
            replace=[*map(_rule, options.replace)],
            layout=options.layout,
            column=options.column,
            executor=stack.enter_context(process_pool(options.jobs)) if options.jobs > 1 else None,
        )
        stack.enter_context(closing(reports))
        shape = "{l_bar}{bar}| {elapsed}<{remaining}"
        bar = stack.enter_context(tqdm(total=100, leave=False, bar_format=shape)) if sys.stderr.isatty() else None
        try:
            for report in reports:
                if bar:
                    bar.update(int(100 * report.progress) - bar.n)
        except BrokenExecutor:
            raise InputError(
                message("worker-stopped", "A worker was stopped, probably for lack of memory. Use fewer --jobs.")
            ) from None
    return report


def _rule(given: str) -> tuple[str, str]:
    """The first character always belongs to FROM, so that `== EQUALS ` replaces the sign itself."""
    if (at := given.find("=", 1)) < 0:
        raise InputError(message("replace-syntax", "--replace takes FROM=TO, not {given!q}.", given=given))
    return given[:at], given[at + 1 :]


def _readable(report: FixReport) -> Iterator[str]:
    yield f"{report.layout.file}, read as {report.layout.description}."
    yield (
        f"{label(report.setup.model, report.setup.scheme)}: {counted(report.lines, 'line')}, "
        f"{report.lines_fixed:,} fixed, {report.lines_rejected:,} rejected, {report.lines_still_losing:,} still "
        f"losing text"
    )
    yield from (f"  {count:>9,} × {CHANGE_ACTIONS[cause]} ({cause})" for cause, count in report.changes.items())
    if report.lines_unwritable:
        lines = counted(report.lines_unwritable, "line")
        yield f"{lines} not changed: the new text is empty, or does not suit its record or the file's encoding."
    for example in [example for example in report.examples if example.is_mended][:_SHOWN]:
        yield f"Line {example.line}: {example.before} → {example.after}"
    for example in [example for example in report.examples if not example.is_mended][:_SHOWN]:
        yield f"Line {example.line} is not mended: {example.after}"
