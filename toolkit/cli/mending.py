"""`fix`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from shlex import quote

from ..api.mending import CHANGE_ACTIONS, FixReport, Rule, mending
from ..errors import InputError
from ..files.corpus.batches import line_heading, line_name
from ..messages import message, plural
from ..translation import translated
from .corpus import add_corpus_flags, given_corpus, last_report, refusals, workers
from .printing import indented, reports_aside, say, warn
from .shared import Commands, add_command, add_scheme_flags, exit_status, label, print_json, tokenizers, utf8

_SHOWN, _KINDS_SHOWN = 5, 15
_SPOKEN_WORDS = message("cli-spoken-words", "with the spoken words in place of the dots")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "fix", fix)
    add_corpus_flags(parser)
    parser.add_argument(
        "output",
        metavar="OUTPUT",
        help="the new corpus: a file, - for standard output, or a new folder for several files",
    )
    add_scheme_flags(parser)
    parser.add_argument("--rejects", metavar="FILE", help="move the lines that cannot be wholly mended here")
    parser.add_argument("--changes", metavar="CSV", help="write every changed line, before and after")
    parser.add_argument("--only", action="append", metavar="CAUSE", help=f"repeatable: {', '.join(CHANGE_ACTIONS)}")
    for flag, whole_words, about in (
        ("--replace", False, "your own rule"),
        ("--replace-word", True, "the same, for whole words"),
    ):
        parser.add_argument(
            flag,
            action="append",
            dest="rules",
            type=partial(_given_rule, whole_words),
            metavar="FROM=TO",
            help=f"repeatable; {about}",
        )
    parser.add_argument(
        "--choose", action="append", type=utf8, metavar="KIND=READING", help="repeatable; settle a kind of open choice"
    )


def fix(options: Namespace) -> int:
    """Write a corpus again, with its transcripts mended for one model."""
    report = _mend(options)
    with reports_aside(options.output, options.rejects, options.changes):
        if options.json:
            print_json(report.as_json())
        else:
            say(*_readable(report))
    if notice := report.corpus.notice:
        warn(notice)
    if report.broken:
        line, reason, file = report.broken[0]
        warn(
            plural(
                "cli-broken-copied",
                "{count:,} broken record copied unchanged; the first, {place}: {reason}",
                "{count:,} broken records copied unchanged; the first, {place}: {reason}",
                report.broken_records,
                place=line_name(line, file),
                reason=reason,
            )
        )
    for each in report.broken[1:_SHOWN]:
        warn(f"{translated(each.heading)}: {translated(each.reason)}")
    return exit_status(options, bool(report.lines_still_losing or report.broken), report.setup.basis)


def _mend(options: Namespace) -> FixReport:
    with workers(options) as executor:
        tokenizer, *others = tokenizers(options, "coverage")
        if tokenizer.setup.uses_samples and not options.scheme:
            problem = message("fix-no-model", "A corpus is mended for the model that will learn it. Name that model.")
            raise InputError(problem, "--model")
        if others and (options.scheme or len(options.model or ()) > 1):
            raise InputError(message("fix-one-scheme", "A corpus is mended for one model and one scheme. Name one."))
        reports = mending(
            given_corpus(options),
            tokenizer,
            options.output,
            rejects=options.rejects,
            changes=options.changes,
            only=options.only and [cause for given in options.only for cause in given.split(",")],
            rules=[Rule.parsed(*given) for given in options.rules or ()],
            choose=[*map(_choice, options.choose or ())],
            layout=options.layout,
            column=options.column,
            executor=executor,
        )
        with closing(reports):
            return last_report(reports, lambda report: (report.progress, report.lines))


def _given_rule(whole_words: bool, given: str) -> tuple[str, bool]:
    return utf8(given), whole_words


def _choice(given: str) -> tuple[str, str]:
    kind, _, reading = given.partition("=")
    if not reading.strip():
        raise InputError(message("choose-syntax", "--choose takes KIND=READING, not {given!q}.", given=given))
    return kind.strip(), reading.strip()


def _open_choices(report: FixReport) -> Iterator[str]:
    if not (choices := report.open_choices):
        return
    yield message(
        "cli-open-choices", "Only the speaker knows how these are read. Settle each kind with one of its flags."
    )
    for choice in choices[:_KINDS_SHOWN]:
        yield f"  {choice.lines:>9,} × {translated(choice.title)}"
        for style, (source, text) in choice.readings.items():
            yield f"{'':14}--choose {quote(f'{choice.name}={style}')}    {source} → {text}"
        if choice.is_abbreviation:
            yield f"{'':14}--choose {quote(f'{choice.name}=...')}    {translated(_SPOKEN_WORDS)}"
        elif choice.kind == "no-language":
            yield f"{'':14}--language CODE"
        elif not choice.readings:
            advice = message(
                "cli-no-reading", "No reading is known for {text!q}. Write one with --replace-word.", text=choice.source
            )
            yield f"{'':14}{translated(advice)}"
    if rest := len(choices[_KINDS_SHOWN:]):
        yield plural("cli-more-kinds", "--json lists {count:,} more kind.", "--json lists {count:,} more kinds.", rest)


def _readable(report: FixReport) -> Iterator[str]:
    yield message("cli-read-as", "{file}, read as {layout}.", file=report.corpus.name, layout=report.corpus.description)
    yield plural(
        "cli-outcomes",
        "{scheme}: {count:,} line: {already_fine:,} already fine, {wholly_mended:,} wholly mended, "
        "{partly_mended:,} partly mended, {not_mended:,} not mended, {rejected:,} rejected",
        "{scheme}: {count:,} lines: {already_fine:,} already fine, {wholly_mended:,} wholly mended, "
        "{partly_mended:,} partly mended, {not_mended:,} not mended, {rejected:,} rejected",
        report.lines,
        scheme=label(report.setup.model, report.setup.scheme),
        **report.outcomes,
    )
    yield from map(indented, report.setup.basis.statements)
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
            "cli-line-mended",
            "{place}: {before} → {after}",
            place=line_heading(each.line, each.file),
            before=each.before,
            after=each.after,
        )
    for each in [example for example in report.examples if not example.is_mended][:_SHOWN]:
        place = line_heading(each.line, each.file)
        if each.after == each.before:
            yield message("cli-line-unmended", "{place} is not mended: {text}", place=place, text=each.after)
        else:
            yield message(
                "cli-line-part-mended",
                "{place} is changed, but not wholly mended: {text}",
                place=place,
                text=each.after,
            )
    yield from refusals(report.refusals)
    yield from _open_choices(report)
