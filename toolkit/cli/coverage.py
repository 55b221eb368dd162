"""`coverage`."""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from ..api.coverage import Comparison, CoverageReport, SchemeCoverage, measuring, write_unknowns
from ..code_names import named
from ..files.corpus.batches import line_heading, line_name
from ..files.output import refuse_overwriting, whole_file
from ..messages import message, plural, quote
from ..translation import translated
from .corpus import add_corpus_flags, given_corpus, last_report, refusals, workers
from .printing import columns, indented, reports_aside, row, say, warn
from .shared import (
    Commands,
    add_command,
    add_report_flag,
    add_scheme_flags,
    exit_status,
    label,
    paths_of,
    print_json,
    same_guesses,
    tokenizers,
    without_equal_guesses,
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
        help="exit with status 1 above this share of unknown tokens and deleted characters",
    )
    parser.add_argument("--unknowns", metavar="CSV", help="write every unknown")
    parser.add_argument("--affected", metavar="CSV", help="write every affected line")
    add_report_flag(parser)


def coverage(options: Namespace) -> int:
    """Count what a whole corpus loses under each scheme."""
    report = _measure(options)
    with reports_aside(options.unknowns, options.affected, options.report):
        if options.json:
            for part in report.as_json():
                print_json(part)
        else:
            say(*_readable(report))
    if notice := report.corpus.notice:
        warn(notice)
    if report.broken:
        line, reason, file = report.broken[0]
        warn(
            plural(
                "cli-broken",
                "{count:,} broken record; the first, {place}: {reason}",
                "{count:,} broken records; the first, {place}: {reason}",
                report.broken_records,
                place=line_name(line, file),
                reason=reason,
            )
        )
    summaries = [part.summary() for part in report.parts]
    if options.max_oov_rate is not None and (over := [s for s in summaries if s["loss_rate"] > options.max_oov_rate]):
        rates = [f"{summary['scheme']} {summary['loss_rate']:.6g}" for summary in over]
        warn(
            message(
                "cli-over-rate",
                "the rate of unknowns and deleted text is over {most:g}: {rates}.",
                most=options.max_oov_rate,
                rates=rates,
            )
        )
        return 1
    wrong = bool(report.broken) or any(summary["lines_affected"] for summary in summaries)
    wrong |= any(part.misreadings().get("lines_misread") for part in report.parts)
    return exit_status(options, wrong, *(part.setup.basis for part in report.parts))


def _measure(options: Namespace) -> CoverageReport:
    with workers(options) as executor, ExitStack() as stack:
        chosen = tokenizers(options, "coverage", several=True)
        corpus = given_corpus(options)
        refuse_overwriting([options.unknowns, options.affected, options.report], [*corpus.paths, *paths_of(chosen)])
        unknowns = stack.enter_context(whole_file(options.unknowns)) if options.unknowns else None
        affected = stack.enter_context(whole_file(options.affected)) if options.affected else None
        page = stack.enter_context(whole_file(options.report)) if options.report else None
        reports = measuring(
            corpus, chosen, options.layout, options.column, executor, affected, every_unknown=bool(unknowns)
        )
        report = last_report(reports, lambda report: (report.progress, report.parts[0].tally.lines))
        if unknowns:
            write_unknowns(unknowns, report)
        if page:
            from ..reports import pages  # Jinja is slow to import

            page.write(pages.of_coverage(report, corpus.files[0].path if corpus.is_one_file else None, chosen))
    return report


def _readable(report: CoverageReport) -> Iterator[str]:
    yield message(
        "cli-read-starts",
        "{file}, read as {layout}. It starts:",
        file=report.corpus.name,
        layout=report.corpus.description,
    )
    yield from (f"  {text}" for text in report.first_transcripts)
    if report.empty_records:
        yield message("cli-empty-records", "{count:,} records have no transcript.", count=report.empty_records)
    for line, reason, file in report.broken[:_SHOWN]:
        yield message("cli-line-broken", "{place} is broken: {reason}", place=line_heading(line, file), reason=reason)
    groups = without_equal_guesses(report.parts, _likeness)
    for part, *equals in groups:
        yield ""
        yield from _readable_part(part)
        if equals:
            yield indented(same_guesses([each.setup.scheme for each in equals]))
    if report.compares and len(groups) > 1:
        yield ""
        yield from _readable_comparison(report.compared())


def _likeness(part: SchemeCoverage) -> object:
    basis, totals = part.setup.basis, part.summary() | {"scheme": None}
    return basis.kind == "guess" and (part.setup.model, basis.load_warning, totals, [*part.unknowns()])


def _readable_comparison(comparison: Comparison) -> Iterator[str]:
    figures = comparison.columns()
    width = max(columns(figure.heading) for figure in figures)
    yield comparison.basis
    for number, each in enumerate(comparison.rows, 1):
        yield f"  [{number}] {label(each['model'], each['scheme'])}. {translated(each['note'] or '')}".rstrip()
    yield row("", "".join(f"{f'[{number + 1}]':>11}" for number in range(len(comparison.rows))), width)
    for heading, style, values in figures:
        yield row(heading, "".join(f"{value:>11{style}}" for value in values), width)


def _readable_cause(cause: str, unknowns: list[dict[str, Any]], first: str) -> str:
    """One row for all the unknowns of a cause, which come most frequent first."""
    count = sum(each["count"] for each in unknowns)
    if len(unknowns) == 1:
        what = _with_fix(f"{quote(unknowns[0]['text'])}  {translated(named(cause))}", unknowns[0])
        told = message("cli-one-unknown", "{unknown}; first on {place}", unknown=what, place=first)
    else:
        items = [_with_fix(f"{each['count']:,} × {quote(each['text'])}", each) for each in unknowns[:_NAMED]]
        if len(unknowns) > _NAMED:
            items.append(message("cli-more-unknowns", "and {count:,} more", count=len(unknowns) - _NAMED))
        told = message(
            "cli-unknowns",
            "{cause}, first on {place}: {unknowns}",
            cause=named(cause),
            place=first,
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
    yield from map(indented, (*part.setup.basis.statements, *refusals(part.refusals)))
    if part.tally.deleted_characters and not part.refusals:  # The count includes the refused text.
        yield indented(
            plural(
                "cli-deleted",
                "{count:,} character is deleted before it can become a token. With it, {rate:.3%} is lost.",
                "{count:,} characters are deleted before they can become tokens. With them, {rate:.3%} is lost.",
                part.tally.deleted_characters,
                rate=part.summary()["loss_rate"],
            )
        )
    causes: dict[str, list[dict[str, Any]]] = {}
    for unknown in sorted((*part.unknowns(), *part.unknowns(tokens=False)), key=lambda each: -each["count"]):
        causes.setdefault(unknown["cause"], []).append(unknown)
    for cause, unknowns in sorted(causes.items(), key=lambda item: -sum(each["count"] for each in item[1])):
        examples = (each.examples[0] for each in part.tally.unknowns.values() if each.cause == cause)
        first = min(examples, key=lambda example: example.order)
        yield _readable_cause(cause, unknowns, line_name(first.line, first.file))
    if part.tally.dropped_rarest:
        yield indented(
            message(
                "cli-unknowns-cut",
                "There are so many unknowns that only the commonest were kept, and their counts may be too low. The "
                "totals above are exact. --unknowns gives every unknown, and takes more memory.",
            )
        )
    elif any(len(unknowns) > _NAMED for unknowns in causes.values()):
        yield indented(message("cli-every-unknown", "--unknowns writes every unknown to a file."))
    yield from (indented(_readable_recovery(recovery)) for recovery in part.recoveries())
    if lines := (misread := part.misreadings()).get("lines_misread"):
        yield indented(
            plural("cli-misread", "{count:,} line is said wrongly.", "{count:,} lines are said wrongly.", lines)
        )
        for kind in misread["misreadings"]:
            yield f"  {kind['count']:>9,} × {translated(kind['title'])}"
            for each in kind["examples"]:
                place = line_heading(each["line"], each.get("file"))
                yield f"{'':14}{translated(place)}: {translated(each['message'])}"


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
