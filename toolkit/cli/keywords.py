"""`text2token` and `keywords`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from .. import SCHEME_NAMES, Tokenizer, check_keywords
from ..api.catalog import scheme_info
from ..api.keywords import KINDS, Keyword
from ..files.output import refuse_overwriting, whole_file
from ..files.source import Source
from ..messages import message, plural, printable, sentences
from ..translation import translated
from .printing import say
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
        sys.stderr.writelines(f"{options.input}, {printable(translated(line))}\n" for line in _remarks(keyword))
    dropped = len(checked.usable) < len(checked.filled)
    if dropped and (kind := check_keywords(tokenizer, text).kind) != "phrases":
        advice = message(
            "cli-list-kind",
            "The list looks like this kind: {kind}. Check it with `vocabscope keywords`.",
            kind=KINDS[kind],
        )
        print(translated(advice), file=sys.stderr)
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
        summary = message(
            "cli-usable",
            "{usable:,} of {lines:,} lines are usable under {scheme}. Read as: {kind}.",
            usable=usable,
            lines=filled,
            scheme=scheme,
            kind=KINDS[checked.kind],
        )
        say(summary, *checked.notes, *(line for keyword in checked.filled for line in _remarks(keyword)))
    if options.output:
        written = plural(
            "cli-wrote",
            "Wrote {count:,} line to {file}.",
            "Wrote {count:,} lines to {file}.",
            usable,
            file=printable(options.output),
        )
        print(*map(translated, (written, *checked.changes)), file=sys.stderr if options.json else sys.stdout)
    return exit_status(options, usable < filled)


def _text(options: Namespace) -> str:
    return Source.read(options.input, options.text_encoding or options.encoding, "--text-encoding").text(True)


def _write(path: str, text: str) -> None:
    with whole_file(path) as file:
        file.write(text)


def _remarks(keyword: Keyword) -> Iterator[str]:
    line, text = keyword.line.number, keyword.line.text
    advice = keyword.fixed_line and message("cli-works-as", "The line works as: {fixed}", fixed=keyword.fixed_line)
    if keyword.output is None:
        if keyword.faults:
            fate = message("cli-line-dropped", "line {line}: dropped “{text}”.", line=line, text=text)
        else:
            fate = message("cli-line-unwritten", "line {line}: not written “{text}”.", line=line, text=text)
        yield " ".join(map(translated, filter(None, [fate, *keyword.faults, advice])))
        advice = None
    for warning in keyword.warnings:
        yield sentences(
            message("cli-line-warning", "line {line}: warning: {warning}", line=line, warning=warning), advice
        )
