"""`coverage`."""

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
from ..code_names import named
from ..files.output import refuse_overwriting, whole_file
from ..messages import message, plural, quote
from ..translation import translated
from .corpus import add_corpus_flags, corpus_file, last_report, workers
from .printing import columns, indented, row, say, warn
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
        say(*_readable(report))
    if report.broken:
        line, reason = report.broken[0]
        warn(
            plural(
                "cli-broken",
                "{count:,} broken record; the first, line {line}: {reason}",
                "{count:,} broken records; the first, line {line}: {reason}",
                report.broken_records,
                line=line,
                reason=reason,
            )
        )
    summaries = [part.summary() for part in report.parts]
    if options.max_oov_rate is not None and (over := [s for s in summaries if s["oov_rate"] > options.max_oov_rate]):
        rates = [f"{summary['scheme']} {summary['oov_rate']:.6g}" for summary in over]
        warn(
            message(
                "cli-over-rate",
                "the rate of unknowns is over {most:g}: {rates}.",
                most=options.max_oov_rate,
                rates=rates,
            )
        )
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
    yield message(
        "cli-read-starts",
        "{file}, read as {layout}. It starts:",
        file=report.layout.file,
        layout=report.layout.description,
    )
    yield from (f"  {text}" for text in report.first_transcripts)
    if report.empty_records:
        yield message("cli-empty-records", "{count:,} records have no transcript.", count=report.empty_records)
    for line, reason in report.broken[:_SHOWN]:
        yield message("cli-line-broken", "Line {line} is broken: {reason}", line=line, reason=reason)
    for part in report.parts:
        yield ""
        yield from _readable_part(part)
    if report.compares:
        yield ""
        yield from _readable_comparison(Comparison(report))


def _readable_comparison(comparison: Comparison) -> Iterator[str]:
    figures = comparison.columns()
    width = max(columns(heading) for heading, *_ in figures)
    yield comparison.basis
    for number, each in enumerate(comparison.rows, 1):
        yield f"  [{number}] {label(each['model'], each['scheme'])}. {translated(each['note'] or '')}".rstrip()
    yield row("", "".join(f"{f'[{number + 1}]':>11}" for number in range(len(comparison.rows))), width)
    for heading, style, values in figures:
        yield row(heading, "".join(f"{value:>11{style}}" for value in values), width)


def _readable_cause(cause: str, unknowns: list[dict[str, Any]]) -> str:
    """One row for all the unknowns of a cause, which come most frequent first."""
    count, first = sum(each["count"] for each in unknowns), min(each["first_line"] for each in unknowns)
    if len(unknowns) == 1:
        what = _with_fix(f"{quote(unknowns[0]['text'])}  {translated(named(cause))}", unknowns[0])
        told = message("cli-one-unknown", "{unknown}; first on line {line}", unknown=what, line=first)
    else:
        items = [_with_fix(f"{each['count']:,} × {quote(each['text'])}", each) for each in unknowns[:_NAMED]]
        if len(unknowns) > _NAMED:
            items.append(message("cli-more-unknowns", "and {count:,} more", count=len(unknowns) - _NAMED))
        told = message(
            "cli-unknowns",
            "{cause}, first on line {line}: {unknowns}",
            cause=named(cause),
            line=first,
            unknowns="; ".join(map(translated, items)),
        )
    return f"  {count:>9,} × {translated(told)}"


def _with_fix(what: str, unknown: dict[str, Any]) -> str:
    if unknown["fix_varies"]:
        return message("cli-fix-varies", "{unknown}, the fix varies by line", unknown=what)
    if unknown["fix"]:
        return message("cli-fix-write", "{unknown}, write {fix!q}", unknown=what, fix=unknown["fix"])
    return what if unknown["fix"] is None else message("cli-fix-delete", "{unknown}, delete it", unknown=what)


def _readable_part(part: SchemeCoverage) -> Iterator[str]:
    yield message(
        "cli-coverage",
        "{scheme}: {lines_affected:,} of {lines:,} lines affected; {oov_tokens:,} of {tokens:,} tokens unknown "
        "({oov_rate:.3%}); {tokens_per_character:.2f} tokens per character, {tokens_per_word:.2f} per word",
        **part.summary() | {"scheme": label(part.setup.model, part.setup.scheme)},
    )
    causes: dict[str, list[dict[str, Any]]] = {}
    for unknown in sorted((*part.unknowns(), *part.unknowns(tokens=False)), key=lambda each: -each["count"]):
        causes.setdefault(unknown["cause"], []).append(unknown)
    for cause, unknowns in sorted(causes.items(), key=lambda item: -sum(each["count"] for each in item[1])):
        yield _readable_cause(cause, unknowns)
    if any(len(unknowns) > _NAMED for unknowns in causes.values()):
        yield indented(message("cli-every-unknown", "--unknowns or --json gives every unknown."))
    if part.tally.dropped_rarest:
        yield indented(
            message("cli-unknowns-cut", "The table of unknowns was cut to the commonest. The totals above are exact.")
        )
    yield from (indented(_readable_recovery(recovery)) for recovery in part.recoveries())


def _readable_recovery(recovery: dict[str, Any]) -> str:
    action, lines = translated(recovery["action"]), recovery["lines"]
    action = action[0].upper() + action[1:]
    others = recovery["lines_needing"] - lines
    if others and not lines:
        return plural(
            "cli-recovers-none",
            "{action} helps {count:,} line, but is not enough by itself.",
            "{action} helps {count:,} lines, but is not enough by itself.",
            others,
            action=action,
        )
    if others:
        return plural(
            "cli-recovers-some",
            "{action} recovers {count:,} line. With other changes, it helps {others:,} more.",
            "{action} recovers {count:,} lines. With other changes, it helps {others:,} more.",
            lines,
            action=action,
            others=others,
        )
    return plural(
        "cli-recovers", "{action} recovers {count:,} line.", "{action} recovers {count:,} lines.", lines, action=action
    )


def _share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError("give a share from 0 to 1, such as 0.001")
    return float(text)
