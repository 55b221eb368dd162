"""`text2token` and `keywords`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from .. import SCHEME_NAMES, Tokenizer, check_keywords
from ..api.catalog import scheme_info
from ..api.keywords import KINDS, Keyword
from ..errors import counted, printable
from ..files.output import refuse_overwriting, whole_file
from ..files.source import Source
from .shared import (
    Commands,
    add_command,
    add_companion_flags,
    add_scheme_flags,
    exit_status,
    model_paths,
    opened,
    print_json,
    tokenizers,
)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "text2token", text2token)
    parser.add_argument("input", metavar="INPUT")
    parser.add_argument("output", metavar="OUTPUT")
    parser.add_argument("--tokens", dest="vocab", required=True, metavar="FILE")
    types = [name for name in SCHEME_NAMES if scheme_info(name).writes_tokens]
    parser.add_argument("--tokens-type", required=True, choices=types)
    add_companion_flags(parser)

    parser = add_command(commands, "keywords", keywords)
    parser.add_argument("input", metavar="LIST")
    add_scheme_flags(parser)
    parser.add_argument("--kind", choices=KINDS, help="what the lines hold; default: recognised")
    parser.add_argument("--output", metavar="FILE", help="write the usable lines as the toolkit takes them")


def text2token(options: Namespace) -> int:
    """Stand in for `sherpa-onnx-cli text2token`, and say why each dropped line is dropped."""
    # As there, the input is read first, so the output may replace it, and blank lines stay.
    refuse_overwriting([options.output], model_paths(options))
    tokenizer, text = Tokenizer(options.tokens_type, opened(options)), _text(options)
    tokenizer.require_files(exact=True)
    checked = check_keywords(tokenizer, text, "phrases")
    _write(options.output, "".join(f"{each.output}\n" for each in checked.keywords if each.output is not None))
    for keyword in checked.keywords:
        sys.stderr.writelines(f"{options.input}, {line}\n" for line in _remarks(keyword))
    dropped = len(checked.usable) < len(checked.filled)
    if dropped and (kind := check_keywords(tokenizer, text).kind) != "phrases":
        print(
            f"The list looks like this kind: {KINDS[kind]}. Check it with `vocabscope keywords`.",
            file=sys.stderr,
        )
    return exit_status(options, dropped)


def keywords(options: Namespace) -> int:
    """Check a keyword or hotword list line by line, under the best scheme or a named one."""
    refuse_overwriting([options.output], [options.input, *model_paths(options)])
    offered = tokenizers(options)
    tokenizer = next((each for each in offered if scheme_info(each.setup.scheme).has_keyword_file), offered[0])
    checked, scheme = check_keywords(tokenizer, _text(options), options.kind), tokenizer.setup.scheme
    usable, filled = len(checked.usable), len(checked.filled)
    if options.output:
        _write(options.output, checked.file)
    if options.json:
        for keyword in checked.filled:
            print_json({"scheme": scheme, "kind": checked.kind} | keyword.as_json() | {"notes": checked.notes})
    else:
        print(f"{usable:,} of {filled:,} lines are usable under {scheme}. Read as: {KINDS[checked.kind]}.")
        sys.stdout.writelines(f"{note}\n" for note in checked.notes)
        sys.stdout.writelines(f"{line}\n" for keyword in checked.filled for line in _remarks(keyword))
    if options.output:
        written = printable(f"Wrote {counted(usable, 'line')} to {options.output}.")
        print(written, *checked.changes, file=sys.stderr if options.json else sys.stdout)
    return exit_status(options, usable < filled)


def _text(options: Namespace) -> str:
    return Source.read(options.input, options.text_encoding or options.encoding, "--text-encoding").text(True)


def _write(path: str, text: str) -> None:
    with whole_file(path) as file:
        file.write(text)


def _remarks(keyword: Keyword) -> Iterator[str]:
    place = f"line {keyword.line.number}"
    advice = [f"The line works as: {keyword.fixed_line}"] if keyword.fixed_line else []
    if keyword.output is None:
        yield printable(
            " ".join(
                [
                    f"{place}: {'dropped' if keyword.faults else 'not written'} “{keyword.line.text}”.",
                    *keyword.faults,
                    *advice,
                ]
            )
        )
        advice = []
    yield from (printable(" ".join([f"{place}: warning: {warning}", *advice])) for warning in keyword.warnings)
