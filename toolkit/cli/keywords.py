"""`text2token` and `keywords`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from toolkit.cli.shared import (
    Commands,
    add_command,
    add_companion_flags,
    add_scheme_flags,
    exit_status,
    model_files,
    print_json,
    tokenizers,
)
from toolkit.diagnosis.keywords import KINDS, Keyword, KeywordList, check_keywords, recognise_kind
from toolkit.errors import printable
from toolkit.files.output import whole_file
from toolkit.files.source import Source
from toolkit.schemes import SCHEMES
from toolkit.tokenizer import scheme_of


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "text2token", text2token)
    parser.add_argument("input", metavar="INPUT")
    parser.add_argument("output", metavar="OUTPUT")
    parser.add_argument("--tokens", dest="vocab", required=True, metavar="FILE")
    types = [name for name, scheme in SCHEMES.items() if scheme.keyword_file == "tokens"]
    parser.add_argument("--tokens-type", required=True, choices=types)
    add_companion_flags(parser)

    parser = add_command(commands, "keywords", keywords)
    parser.add_argument("input", metavar="LIST")
    add_scheme_flags(parser)
    parser.add_argument("--kind", choices=KINDS, help="what the lines hold; default: recognised")
    parser.add_argument("--output", metavar="FILE", help="write the usable lines as the toolkit takes them")


def text2token(options: Namespace) -> int:
    """Stand in for `sherpa-onnx-cli text2token`, and say why each dropped line is dropped."""
    scheme = SCHEMES[options.tokens_type](model_files(options))
    checked = check_keywords(scheme, _text(options), "phrases")
    _write(options.output, checked)
    for keyword in checked.keywords:
        sys.stderr.writelines(f"{options.input}, {line}\n" for line in _remarks(keyword))
    dropped = any(keyword.output is None for keyword in checked.keywords)
    if dropped and (kind := recognise_kind([keyword.line for keyword in checked.keywords])) != "phrases":
        print(
            f"The list looks like this kind: {KINDS[kind]}. Check it with `vocabscope keywords`.",
            file=sys.stderr,
        )
    return exit_status(options, dropped)


def keywords(options: Namespace) -> int:
    """Check a keyword or hotword list line by line, under the best scheme or a named one."""
    schemes = [*map(scheme_of, tokenizers(options))]
    scheme = next((scheme for scheme in schemes if scheme.keyword_file), schemes[0])
    checked = check_keywords(scheme, _text(options), options.kind)
    if options.output:
        _write(options.output, checked)
    filled = [keyword for keyword in checked.keywords if keyword.line.text.strip()]
    usable = sum(keyword.output is not None for keyword in filled)
    if options.json:
        for keyword in filled:
            print_json({"scheme": scheme.name, "kind": checked.kind} | keyword.as_json())
    else:
        print(f"{usable:,} of {len(filled):,} lines are usable under {scheme.name}. Read as: {KINDS[checked.kind]}.")
        sys.stdout.writelines(f"{line}\n" for keyword in filled for line in _remarks(keyword))
    return exit_status(options, usable < len(filled))


def _text(options: Namespace) -> str:
    return Source.read(options.input, options.encoding).text(may_be_empty=True)


def _write(path: str, checked: KeywordList) -> None:
    with whole_file(path) as file:
        file.write(checked.file)


def _remarks(keyword: Keyword) -> Iterator[str]:
    place = f"line {keyword.line.number}"
    advice = [f"The line works as: {keyword.fixed_line}"] if keyword.fixed_line else []
    if keyword.output is None:
        yield printable(" ".join([f"{place}: dropped “{keyword.line.text}”.", *keyword.faults, *advice]))
        advice = []
    yield from (printable(" ".join([f"{place}: warning: {warning}", *advice])) for warning in keyword.warnings)
