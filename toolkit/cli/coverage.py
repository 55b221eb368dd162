"""`coverage`."""

import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from ..api.coverage import (
    Comparison,
    CoverageReport,
    SchemeCoverage,
    measuring,
    write_unknowns,
)
from ..errors import counted, printable, quote
from ..files.output import refuse_overwriting, whole_file
from .corpus import add_corpus_flags, corpus_file, last_report, workers
from .shared import (
    Commands,
    add_command,
    add_report_flag,
    add_scheme_flags,
    exit_status,
    label,
    model_paths,
    print_json,
    tokenizers,
)

_SHOWN = 15
_NAMED = 5


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "coverage", coverage)
    add_corpus_flags(parser)
    add_scheme_flags(parser)
    parser.add_argument(
        "--max-oov-rate",
        type=_share,
        metavar="RATE",
        help="exit with status 1 above this share of unknown tokens",
    )
    parser.add_argument("--unknowns", metavar="CSV", help="write every unknown")
    parser.add_argument("--affected", metavar="CSV", help="write every affected line")
    add_report_flag(parser)


def coverage(options: Namespace) -> int:
    """Count what a whole corpus loses under each scheme."""
    corpus = "/dev/stdin" if options.corpus == "-" else options.corpus
    refuse_overwriting([options.unknowns, options.affected, options.report], [corpus, *model_paths(options)])
    report = _measure(options)
    if options.json:
        for part in report.as_json():
            print_json(part)
    else:
        print(*map(printable, _readable(report)), sep="\n")
    if report.broken:
        line, reason = report.broken[0]
        print(
            f"vocabscope: {counted(report.broken_records, 'broken record')}; the first, line {line}: {reason}",
            file=sys.stderr,
        )
    summaries = [part.summary() for part in report.parts]
    if options.max_oov_rate is not None and (over := [s for s in summaries if s["oov_rate"] > options.max_oov_rate]):
        rates = ", ".join(f"{summary['scheme']} {summary['oov_rate']:.6g}" for summary in over)
        print(f"vocabscope: the rate of unknowns is over {options.max_oov_rate:g}: {rates}.", file=sys.stderr)
        return 1
    return exit_status(options, bool(report.broken) or any(summary["lines_affected"] for summary in summaries))


def _measure(options: Namespace) -> CoverageReport:
    with workers(options) as executor, ExitStack() as stack:
        chosen = tokenizers(options, "coverage")
        unknowns = stack.enter_context(whole_file(options.unknowns)) if options.unknowns else None
        affected = stack.enter_context(whole_file(options.affected)) if options.affected else None
        page = stack.enter_context(whole_file(options.report)) if options.report else None
        reports = measuring(corpus_file(options), chosen, options.layout, options.column, executor, affected)
        report = last_report(reports, lambda report: (report.progress, report.parts[0].tally.lines))
        if unknowns:
            write_unknowns(unknowns, report)
        if page:
            from ..web import reports as pages  # Jinja is slow to import

            page.write(pages.of_coverage(report, corpus_file(options).path, chosen))
    return report


def _readable(report: CoverageReport) -> Iterator[str]:
    yield f"{report.layout.file}, read as {report.layout.description}. It starts:"
    yield from (f"  {text}" for text in report.first_transcripts)
    if report.empty_records:
        yield f"{report.empty_records:,} records have no transcript."
    yield from (f"Line {line} is broken: {reason}" for line, reason in report.broken[:_SHOWN])
    for part in report.parts:
        yield ""
        yield from _readable_part(part)
    if report.compares:
        yield ""
        yield from _readable_comparison(Comparison(report))


def _readable_comparison(comparison: Comparison) -> Iterator[str]:
    columns = comparison.columns()
    width = max(len(heading) for heading, *_ in columns)
    yield comparison.basis
    for number, row in enumerate(comparison.rows, 1):
        yield f"  [{number}] {label(row['model'], row['scheme'])}. {row['note'] or ''}".rstrip()
    yield " " * (width + 2) + "".join(f"{f'[{number + 1}]':>11}" for number in range(len(comparison.rows)))
    for heading, style, values in columns:
        yield f"  {heading:<{width}}" + "".join(f"{value:>11{style}}" for value in values)


def _readable_cause(cause: str, rows: list[dict[str, Any]]) -> str:
    """One row for all the unknowns of a cause, which come most frequent first."""
    count, first = sum(row["count"] for row in rows), min(row["first_line"] for row in rows)
    if len(rows) == 1:
        return f"  {count:>9,} × {quote(rows[0]['text'])}  {cause}{_fix(rows[0])}; first on line {first}"
    named = "; ".join(f"{row['count']:,} × {quote(row['text'])}{_fix(row)}" for row in rows[:_NAMED])
    more = f"; and {len(rows) - _NAMED:,} more" if len(rows) > _NAMED else ""
    return f"  {count:>9,} × {cause}, first on line {first}: {named}{more}"


def _fix(row: dict[str, Any]) -> str:
    if row["fix_varies"]:
        return ", the fix varies by line"
    return {None: "", "": ", delete it"}.get(row["fix"], f", write {quote(row['fix'] or '')}")


def _readable_part(part: SchemeCoverage) -> Iterator[str]:
    yield (
        "{scheme}: {lines_affected:,} of {lines:,} lines affected; {oov_tokens:,} of {tokens:,} tokens unknown "
        "({oov_rate:.3%}); {tokens_per_character:.2f} tokens per character, {tokens_per_word:.2f} per word"
    ).format_map(part.summary() | {"scheme": label(part.setup.model, part.setup.scheme)})
    causes: dict[str, list[dict[str, Any]]] = {}
    for row in sorted((*part.unknowns(), *part.unknowns(tokens=False)), key=lambda row: -row["count"]):
        causes.setdefault(row["cause"], []).append(row)
    for cause, rows in sorted(causes.items(), key=lambda item: -sum(row["count"] for row in item[1])):
        yield _readable_cause(cause, rows)
    if any(len(rows) > _NAMED for rows in causes.values()):
        yield "  --unknowns or --json gives every unknown."
    if part.tally.dropped_rarest:
        yield "  The table of unknowns was cut to the commonest. The totals above are exact."
    for row in part.recoveries():
        others = row["lines_needing"] - row["lines"]
        more_lines = f"; {others:,} more need it with something else" if others else ""
        yield f"  {row['action'][0].upper()}{row['action'][1:]} recovers {counted(row['lines'], 'line')}{more_lines}."


def _share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError("give a share from 0 to 1, such as 0.001")
    return float(text)
