"""`text2token` and `keywords`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from .. import Tokenizer, check_keywords
from ..api.catalog import BUILT_IN_SCHEMES, scheme_info
from ..api.keywords import KINDS, Keyword, KeywordList
from ..errors import file_error
from ..files.output import is_standard_output, refuse_overwriting, whole_file, would_replace
from ..files.source import Source, explained_os_errors
from ..messages import message, plural, printable, sentences
from ..translation import translated
from .printing import reports_aside, say
from .shared import (
    Commands,
    add_command,
    add_companion_flags,
    add_scheme_flags,
    exit_status,
    opened,
    paths_of,
    print_json,
    tokenizers,
)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "text2token", text2token)
    parser.add_argument("input", metavar="INPUT", help="a list, or - for standard input")
    parser.add_argument("output", metavar="OUTPUT", help="a file, or - for standard output")
    parser.add_argument("--tokens", dest="vocab", required=True, metavar="FILE")
    types = [name for name in BUILT_IN_SCHEMES if scheme_info(name).writes_tokens]
    parser.add_argument("--tokens-type", required=True, choices=types)
    add_companion_flags(parser)

    parser = add_command(commands, "keywords", keywords)
    parser.add_argument("input", metavar="LIST", help="a file, or - for standard input")
    add_scheme_flags(parser)
    parser.add_argument("--kind", choices=KINDS, help="what the lines hold; default: recognised")
    parser.add_argument("--output", metavar="FILE", help="write the usable lines as the toolkit takes them")


def text2token(options: Namespace) -> int:
    """Stand in for `sherpa-onnx-cli text2token`, and say why each dropped line is dropped."""
    # As in sherpa-onnx, the input is read first, so the output may replace it. Blank lines are kept.
    tokenizer, text = Tokenizer(options.tokens_type, opened(options)), _text(options)
    refuse_overwriting([options.output], tokenizer.paths)
    tokenizer.require_files(exact=True)
    checked = check_keywords(tokenizer, text, "phrases")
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
    if dropped and would_replace(options.output, options.input):
        problem = message(
            "text2token-loses",
            "the dropped lines would be lost, so the list was not replaced. Correct them, or name another output file.",
        )
        raise file_error(options.output, problem)
    _write(options.output, "".join(f"{each.output}\n" for each in checked.keywords if each.output is not None))
    return exit_status(options, dropped)


def keywords(options: Namespace) -> int:
    """Check a keyword or hotword list line by line, under the best scheme or a named one."""
    offered = tokenizers(options)
    refuse_overwriting([options.output], [options.input, *paths_of(offered)])
    tokenizer = next((each for each in offered if scheme_info(each.setup.scheme).has_keyword_file), offered[0])
    checked = check_keywords(tokenizer, _text(options), options.kind)
    with reports_aside(options.output):
        try:
            if options.output:
                _write(options.output, checked.file)
        finally:
            # The report is printed even if the file is refused, because it says why. The file is written first,
            # because the program that reads the report may stop early.
            _report(checked, tokenizer.setup.scheme, options.json)
        if options.output:
            written = plural(
                "cli-wrote",
                "Wrote {count:,} line to {file}.",
                "Wrote {count:,} lines to {file}.",
                len(checked.usable),
                file=printable(options.output),
            )
            print(*map(translated, (written, *checked.changes)), file=sys.stderr if options.json else sys.stdout)
    return exit_status(options, len(checked.usable) < len(checked.filled))


def _report(checked: KeywordList, scheme: str, as_json: bool) -> None:
    if as_json:
        for keyword in checked.filled:
            print_json({"scheme": scheme, "kind": checked.kind} | keyword.as_json() | {"notes": checked.notes})
        return
    summary = message(
        "cli-usable",
        "{usable:,} of {lines:,} lines are usable under {scheme}. Read as: {kind}.",
        usable=len(checked.usable),
        lines=len(checked.filled),
        scheme=scheme,
        kind=KINDS[checked.kind],
    )
    say(summary, *checked.notes, *(line for keyword in checked.filled for line in _remarks(keyword)))


def _text(options: Namespace) -> str:
    if options.input == "-":
        return Source.read("/dev/stdin", options.text_encoding, "--text-encoding").text(True)
    return Source.read(options.input, options.text_encoding or options.encoding, "--text-encoding").text(True)


def _write(path: str, text: str) -> None:
    with explained_os_errors(path):
        has_content = not is_standard_output(path) and Path(path).is_file() and Path(path).stat().st_size > 0
    if has_content and not text.strip():
        problem = message(
            "keywords-none-usable",
            "no line of the list is usable, so this file was not replaced. Correct the list, or check the model.",
        )
        raise file_error(path, problem)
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
