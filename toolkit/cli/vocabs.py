"""`identify`, `check`, `convert` and `diff`, which work on a whole model or vocab."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from .. import Model, open_model
from ..api import vocabs
from ..api.catalog import JSON_FORMATS
from ..api.vocabs import WRITABLE_FORMATS
from ..files.output import refuse_overwriting, whole_file
from ..messages import printable
from ..results import Identity
from . import shared
from .shared import MODEL_HELP, Commands, add_command, exit_status, print_json


def add_commands(commands: Commands) -> None:
    for name, run in (("identify", identify), ("check", check)):
        parser = add_command(commands, name, run)
        parser.add_argument("location", metavar="MODEL", help=MODEL_HELP)
        parser.add_argument("--vocab", metavar="FILE", help="in place of the model's own")
        shared.add_companion_flags(parser)
        shared.add_setting_flag(parser)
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
    identity = _model(options).identify()
    if options.json:
        print_json(identity.as_json())
    else:
        print(*map(printable, _readable(identity)), sep="\n")
    return exit_status(options, not identity.certain)


def check(options: Namespace) -> int:
    """Check a model or a vocab: its faults, whether its toolkit will load it, and which schemes fit."""
    model = _model(options)
    report = vocabs.check(model, options.model_size)
    if options.report:
        from ..web import reports  # Jinja is slow to import

        refuse_overwriting([options.report], shared.model_paths(options, options.location))
        with whole_file(options.report) as file:
            file.write(reports.of_check(model, options.model_size))
    if options.json:
        print_json(report.as_json())
    else:
        print(printable(f"{report.files['vocab']}: {report.format}, {report.size:,} entries"))
        heading = "Fits" if report.own_loaders is None else "Its scheme"
        print(f"{heading}: {', '.join(report.schemes) or 'none'}")
        for finding in report.findings:
            print(printable(f"{finding.severity:8}{finding.code}{_at(finding.line)}: {finding.message}"))
        print("Loaders:" if report.loads_that_matter else "vocabscope does not predict this toolkit's loader.")
        for loader, load in report.loads_that_matter.items():
            print(printable(f"  {loader:16}{load.verdict}{_at(load.line)}. {load.reason}"))
    fails = (
        any(report.loads[name].verdict != "ok" for name in report.own_loaders or ())
        and len(report.own_loaders or ()) == 1
    )
    return exit_status(options, fails or any(finding.severity != "info" for finding in report.findings))


def convert(options: Namespace) -> int:
    """Write a vocab cleanly in a format, with every id unchanged."""
    refuse_overwriting([options.output], shared.model_paths(options, options.location))
    converted = vocabs.convert(_vocab(options.location, options), options.to, options.add)
    if options.output:
        with whole_file(options.output) as file:
            file.write(converted.text)
    elif options.json:
        print_json(
            json.loads(converted.text) if options.to in JSON_FORMATS else {"format": options.to, "text": converted.text}
        )
    else:
        sys.stdout.write(converted.text)
    sys.stdout.flush()  # nothing is said to be changed if nothing could be written
    for change in converted.changes:
        print(f"vocabscope: {change}", file=sys.stderr)
    return exit_status(options, converted.had_duplicates)


def diff(options: Namespace) -> int:
    """Show the tokens that a second vocab adds, removes and moves."""
    old, new = _vocab(options.old, options), _vocab(options.new, options)
    found, appends = vocabs.diff(old, new), vocabs.only_appends(old, new)
    if options.json:
        print_json({**found, "only_appends": appends} if options.allow_append else found)
    else:
        print(", ".join(f"{len(items):,} {kind}" for kind, items in found.items()))
        moved = [f"{move['text']}  {move['from']} → {move['to']}" for move in found["moved"]]
        for sign, lines in (("+", found["added"]), ("-", found["removed"]), ("~", moved)):
            sys.stdout.writelines(f"{sign} {printable(line)}\n" for line in lines)
        if appends and found["added"]:
            print("The second vocab only appends: every old id keeps its token.")
        elif options.allow_append and not appends:
            print("The second vocab does more than append: it changes what stands at or below the highest old id.")
    return exit_status(options, not appends if options.allow_append else any(found.values()))


def _model(options: Namespace) -> Model:
    model = shared.opened(options, options.location).choosing(settings=(chosen := shared.settings(options)))
    if chosen:
        shared.refuse_unknown_settings(chosen, model.identify().candidates)
    return model


def _vocab(location: str, options: Namespace) -> Model:
    return open_model(location, format=options.format, encoding=options.encoding)


def _readable(identity: Identity) -> Iterator[str]:
    schemes = ", ".join(identity.candidates) or "none"
    kind = "scheme" if identity.certain else "schemes that fit" if identity.toolkit else "guesses"
    yield f"{identity.model}: {identity.toolkit or 'toolkit unknown'}; {kind}: {schemes}"
    yield from (f"  evidence  {sentence}" for sentence in identity.evidence)
    yield from (f"  file      {role}: {name}" for role, name in identity.files.items())
    sized = identity.settings | ({"output size": identity.output_size} if identity.output_size else {})
    for name, (value, origin) in sized.items():
        yield f"  setting   {name} = {json.dumps(value, ensure_ascii=False)[:80]}  ({origin})"
    yield from (f"  warning   {warning}" for warning in identity.warnings)


def _at(line: int | None) -> str:
    return "" if line is None else f", line {line}"
