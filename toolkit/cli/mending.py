"""`fix`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ..api.mending import CHANGE_ACTIONS, FixReport, mending
from ..errors import InputError, counted, printable
from ..files.output import refuse_overwriting
from ..messages import message
from .corpus import add_corpus_flags, corpus_file, last_report, workers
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
    add_corpus_flags(parser)
    parser.add_argument("output", metavar="OUTPUT", type=Path, help="the new corpus; gzipped if it ends in .gz")
    add_scheme_flags(parser)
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
    with workers(options) as executor:
        tokenizer, *others = tokenizers(options, "coverage")
        if others and (options.scheme or len(options.model or ()) > 1):
            raise InputError(message("fix-one-scheme", "A corpus is mended for one model and one scheme. Name one."))
        reports = mending(
            corpus_file(options),
            tokenizer,
            options.output,
            rejects=options.rejects,
            changes=options.changes,
            only=options.only and [cause for given in options.only for cause in given.split(",")],
            replace=[*map(_rule, options.replace)],
            layout=options.layout,
            column=options.column,
            executor=executor,
        )
        with closing(reports):
            return last_report(reports, lambda report: (report.progress, report.lines))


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
