"""`check`, `convert` and `diff`, which work on whole vocabs."""

import json
import sys
from argparse import Namespace

from .. import limits
from ..diagnosis import check as checks
from ..errors import printable
from ..files.output import refuse_overwriting, whole_file
from ..files.source import Source
from ..files.vocab import Vocab
from ..files.vocab_json import FORMATS as JSON_FORMATS
from ..files.vocab_reader import read_vocab
from ..files.vocab_writer import WRITABLE_FORMATS, changes, extended, write_vocab
from .shared import (
    Commands,
    add_command,
    add_companion_flags,
    exit_status,
    model_files,
    print_json,
    utf8,
)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "check", check)
    parser.add_argument("vocab", metavar="VOCAB")
    add_companion_flags(parser)
    parser.add_argument("--model-size", type=int, metavar="N", help="the number of the model's outputs")

    parser = add_command(commands, "convert", convert)
    parser.add_argument("vocab", metavar="VOCAB")
    parser.add_argument("--to", required=True, metavar="FORMAT", help=", ".join(WRITABLE_FORMATS))
    parser.add_argument(
        "--add", action="append", default=[], type=utf8, metavar="TOKEN", help="append a token; repeatable"
    )
    parser.add_argument("--output", metavar="FILE", help="default: standard output")

    parser = add_command(commands, "diff", diff)
    parser.add_argument("old", metavar="A")
    parser.add_argument("new", metavar="B")


def check(options: Namespace) -> int:
    """Check a vocab: its faults, which toolkits will load it, and which schemes fit."""
    report = checks.check(model_files(options), options.model_size)
    if options.json:
        print_json(report.as_json())
    else:
        print(f"{report.format}, {report.size:,} entries")
        print(f"Fits: {', '.join(report.schemes) or 'no scheme without a BPE model or a lexicon'}")
        for finding in report.findings:
            print(printable(f"{finding.severity:8}{finding.code}{_at(finding.line)}: {finding.message}"))
        print("Loaders:")
        for loader, load in report.loads.items():
            print(printable(f"  {loader:16}{load.verdict}{_at(load.line)}. {load.reason}"))
    return exit_status(options, any(finding.severity != "info" for finding in report.findings))


def convert(options: Namespace) -> int:
    """Write a vocab cleanly in a format, with every id unchanged."""
    for token in options.add:
        limits.check_text(token, "A token to add")
    refuse_overwriting([options.output], [options.vocab])
    vocab = _read(options.vocab, options)
    written = extended(vocab, options.add)
    text = write_vocab(written, options.to)
    if options.output:
        with whole_file(options.output) as file:
            file.write(text)
    elif options.json:
        print_json(json.loads(text) if options.to in JSON_FORMATS else {"format": options.to, "text": text})
    else:
        sys.stdout.write(text)
    sys.stdout.flush()  # nothing is said to be changed if nothing could be written
    for change in changes(vocab, written, options.to):
        print(f"vocabscope: {change}", file=sys.stderr)
    return exit_status(options, len(vocab) > len(vocab.id_of))


def diff(options: Namespace) -> int:
    """Show the tokens that a second vocab adds, removes and moves."""
    found = checks.diff(_read(options.old, options), _read(options.new, options))
    if options.json:
        print_json(found)
    else:
        print(", ".join(f"{len(items):,} {kind}" for kind, items in found.items()))
        moved = [f"{move['text']}  {move['from']} → {move['to']}" for move in found["moved"]]
        for sign, lines in (("+", found["added"]), ("-", found["removed"]), ("~", moved)):
            sys.stdout.writelines(f"{sign} {printable(line)}\n" for line in lines)
    return exit_status(options, any(found.values()))


def _read(path: str, options: Namespace) -> Vocab:
    return read_vocab(Source.read(path, options.encoding), options.format)


def _at(line: int | None) -> str:
    return "" if line is None else f", line {line}"
