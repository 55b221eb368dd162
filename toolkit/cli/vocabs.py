"""`identify`, `check`, `convert` and `diff`, which work on a whole model or vocab."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from .. import Model
from ..api import vocabs
from ..api.catalog import JSON_FORMATS
from ..api.vocabs import WRITABLE_FORMATS
from ..code_names import named
from ..files.output import refuse_overwriting, whole_file
from ..messages import message
from ..results import Identity
from ..translation import translated
from . import shared
from .printing import padded, reports_aside, row, say, warn
from .shared import MODEL_HELP, Commands, add_command, exit_status, print_json

_WIDTH = 10
_NONE = message("cli-none", "none")


def add_commands(commands: Commands) -> None:
    for name, run in (("identify", identify), ("check", check)):
        parser = add_command(commands, name, run)
        parser.add_argument("location", metavar="MODEL", help=MODEL_HELP)
        parser.add_argument("--vocab", metavar="FILE", help="in place of the model's own")
        shared.add_companion_flags(parser)
        shared.add_setting_flag(parser)
    parser.add_argument("--scheme", help="the scheme that you run, if the files do not name it")
    parser.add_argument("--model-size", type=int, metavar="N", help="the number of the model's outputs")
    shared.add_report_flag(parser)

    parser = add_command(commands, "convert", convert)
    parser.add_argument("location", metavar="VOCAB")
    parser.add_argument("--to", required=True, metavar="FORMAT", help=", ".join(WRITABLE_FORMATS))
    parser.add_argument("--add", action="append", default=[], type=shared.utf8, metavar="TOKEN", help="append a token")
    parser.add_argument("--output", metavar="FILE", help="default: standard output")

    parser = add_command(commands, "diff", diff)
    parser.add_argument("old", metavar="A")
    parser.add_argument("new", metavar="B")
    parser.add_argument("--allow-append", action="store_true", help="with --strict, pass if B only appends tokens")


def identify(options: Namespace) -> int:
    """Say which toolkit a model belongs to, with the evidence, its files and its settings."""
    return max(_identify(model, options) for model in _models(options))


def _identify(model: Model, options: Namespace) -> int:
    identity = model.identify()
    if options.json:
        print_json(identity.as_json())
    else:
        say(*_readable(identity))
    return exit_status(options, not identity.certain)


def check(options: Namespace) -> int:
    """Check a model or a vocab: its faults, whether its toolkit will load it, and which schemes fit."""
    models = _models(options, several=not options.report)
    return max(_check(model.choosing(options.scheme), options, len(models) > 1) for model in models)


def _check(model: Model, options: Namespace, is_named: bool) -> int:
    refuse_overwriting([options.report], model.paths)
    report = vocabs.check(model, options.model_size)
    if options.report:
        from ..reports import pages as reports  # Jinja is slow to import

        with whole_file(options.report) as file:
            file.write(reports.of_check(model, options.model_size))
    with reports_aside(options.report):
        if options.json:
            print_json(({"model": model.name} if is_named else {}) | report.as_json())
        else:
            say(*[f"{model.name}:"] * is_named, *_readable_check(report))
    return exit_status(options, not report.is_sound)


def convert(options: Namespace) -> int:
    """Write a vocab cleanly in a format, with every id unchanged."""
    model = _vocab(options.location, options)
    config = options.output if options.output and model.takes_as_config(options.output) else None
    refuse_overwriting([options.output], [*model.paths, config])
    converted = vocabs.convert(model, options.to, options.add)
    if options.output:
        with whole_file(options.output) as file:
            file.write(converted.text)
    elif options.json:
        print_json(
            json.loads(converted.text) if options.to in JSON_FORMATS else {"format": options.to, "text": converted.text}
        )
    else:
        sys.stdout.write(converted.text)
    sys.stdout.flush()  # If the vocab cannot be written, no changes are reported.
    for change in converted.changes:
        warn(change)
    return exit_status(options, converted.had_duplicates)


def diff(options: Namespace) -> int:
    """Show the tokens that a second vocab adds, removes and moves."""
    found = vocabs.diff(_vocab(options.old, options), _vocab(options.new, options))
    if options.json:
        print_json(found.as_json() | ({"only_appends": found.only_appends} if options.allow_append else {}))
    else:
        say(*_readable_diff(found, options.allow_append))
    return exit_status(options, not found.only_appends if options.allow_append else found.differs)


def _models(options: Namespace, several: bool = True) -> list[Model]:
    found = shared.each_opened(options, options.location) if several else [shared.opened(options, options.location)]
    models = [model.choosing(settings=shared.settings(options)) for model in found]
    if chosen := shared.settings(options):
        shared.refuse_unknown_settings(chosen, [name for model in models for name in model.identify().candidates])
    return models


def _vocab(location: str, options: Namespace) -> Model:
    return shared.opened(options, location)


def _readable(identity: Identity) -> Iterator[str]:
    toolkit = identity.toolkit or message("cli-no-toolkit", "toolkit unknown")
    facts = {"model": identity.model, "toolkit": toolkit, "schemes": identity.candidates or _NONE}
    if identity.certain:
        yield message("cli-identity", "{model}: {toolkit}; scheme: {schemes}", **facts)
    elif identity.toolkit:
        yield message("cli-identity-fits", "{model}: {toolkit}; schemes that fit: {schemes}", **facts)
    else:
        yield message("cli-identity-guesses", "{model}: {toolkit}; guesses: {schemes}", **facts)
    yield from (row(message("cli-row-evidence", "evidence"), sentence, _WIDTH) for sentence in identity.evidence)
    yield from (
        row(message("cli-row-file", "file"), f"{role}: {name}", _WIDTH) for role, name in identity.files.items()
    )
    size = {translated(message("cli-output-size", "output size")): identity.output_size} if identity.output_size else {}
    for name, (value, origin) in (identity.settings | size).items():
        source = message("cli-default", "default") if origin == "default" else origin
        setting = f"{name} = {json.dumps(value, ensure_ascii=False)[:80]}  ({translated(source)})"
        yield row(message("cli-row-setting", "setting"), setting, _WIDTH)
    yield from (row(named("warning"), warning, _WIDTH) for warning in identity.warnings)


def _readable_check(report: vocabs.VocabReport) -> Iterator[str]:
    yield message(
        "cli-vocab",
        "{file}: {format}, {size:,} entries",
        file=report.files["vocab"],
        format=report.format,
        size=report.size,
    )
    if report.own_loaders is None:
        yield message("cli-fits", "Fits: {schemes}", schemes=report.schemes or _NONE)
    else:
        yield message("cli-own-scheme", "Its scheme: {schemes}", schemes=report.schemes or _NONE)
    yield from map(_readable_finding, report.findings)
    yield from report.notes
    if report.loads_that_matter:
        yield message("cli-loaders", "Will the vocab's file load?")
    else:
        yield message("cli-no-loader", "vocabscope does not predict this toolkit's loader.")
    for loader, load in report.loads_that_matter.items():
        told = message(
            "cli-load", "{verdict}. {reason}", verdict=_at(named(load.verdict), load.line), reason=load.reason
        )
        yield row(loader, told, 16)


def _readable_finding(finding: vocabs.Finding) -> str:
    told = message("cli-finding", "{code}: {finding}", code=_at(finding.code, finding.line), finding=finding.message)
    return padded(named(finding.severity), 8) + translated(told)


def _readable_diff(found: vocabs.VocabDiff, allows_appending: bool) -> Iterator[str]:
    counts = {kind: len(items) for kind, items in found.items()}
    yield message("cli-diff", "{added:,} added, {removed:,} removed, {moved:,} moved", **counts)
    for sign, (tokens, runs, unlisted) in zip("+-~", found.summaries.values(), strict=True):
        yield from (f"{sign} {translated(run)}" for run in runs)
        yield from (f"{sign} {text}" + f"  {old} → {new}" * (sign == "~") for text, old, new in tokens)
        if unlisted:
            more = message("cli-extend-more", "… and {count:,} more; --json gives them.", count=unlisted)
            yield f"{sign} {translated(more)}"
    yield from found.notes
    yield from map(_readable_finding, found.findings)
    if found.only_appends and found["added"]:
        yield message("cli-appends", "The second vocab only appends: every old id keeps its token.")
    elif allows_appending and not found.only_appends:
        yield message(
            "cli-not-appends",
            "The second vocab does more than append: it changes what stands at or below the highest old id.",
        )


def _at(what: str, line: int | None) -> str:
    return what if line is None else message("cli-at-line", "{what}, line {line}", what=what, line=line)
