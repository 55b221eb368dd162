"""`fix`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ..api.mending import CHANGE_ACTIONS, FixReport, mending
from ..errors import InputError
from ..files.output import refuse_overwriting
from ..messages import message, plural
from ..translation import translated
from .corpus import add_corpus_flags, corpus_file, last_report, workers
from .printing import say, warn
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
        say(*_readable(report))
    if report.broken:
        line, reason = report.broken[0]
        warn(
            plural(
                "cli-broken-copied",
                "{count:,} broken record copied unchanged; the first, line {line}: {reason}",
                "{count:,} broken records copied unchanged; the first, line {line}: {reason}",
                report.broken_records,
                line=line,
                reason=reason,
            )
        )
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
    yield message("cli-read-as", "{file}, read as {layout}.", file=report.layout.file, layout=report.layout.description)
    yield plural(
        "cli-mended",
        "{scheme}: {count:,} line, {fixed:,} fixed, {rejected:,} rejected, {losing:,} still losing text",
        "{scheme}: {count:,} lines, {fixed:,} fixed, {rejected:,} rejected, {losing:,} still losing text",
        report.lines,
        scheme=label(report.setup.model, report.setup.scheme),
        fixed=report.lines_fixed,
        rejected=report.lines_rejected,
        losing=report.lines_still_losing,
    )
    for cause, count in report.changes.items():  # the cause stays a code, since --only takes it
        yield f"  {count:>9,} × {translated(CHANGE_ACTIONS[cause])} ({cause})"
    if report.lines_unwritable:
        yield plural(
            "cli-unwritable",
            "{count:,} line not changed: the new text is empty, or does not suit its record or the file's encoding.",
            "{count:,} lines not changed: the new text is empty, or does not suit its record or the file's encoding.",
            report.lines_unwritable,
        )
    for each in [example for example in report.examples if example.is_mended][:_SHOWN]:
        yield message(
            "cli-line-mended", "Line {line}: {before} → {after}", line=each.line, before=each.before, after=each.after
        )
    for each in [example for example in report.examples if not example.is_mended][:_SHOWN]:
        yield message("cli-line-unmended", "Line {line} is not mended: {text}", line=each.line, text=each.after)
