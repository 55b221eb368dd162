"""`text2token` and `keywords`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from .. import Tokenizer
from ..api.catalog import BUILT_IN_SCHEMES, scheme_info
from ..api.keywords import (
    KINDS,
    PURPOSES,
    QUESTION,
    Keyword,
    KeywordList,
    as_text2token,
    check_list,
    list_kind,
    list_schemes,
)
from ..errors import InputError, file_error
from ..files.output import is_standard_output, refuse_overwriting, whole_file, would_replace
from ..files.source import Source, explained_os_errors
from ..messages import message, plural, printable, sentences
from ..translation import translated
from .printing import reports_aside, say, warn
from .shared import (
    Commands,
    add_command,
    add_companion_flags,
    add_scheme_flags,
    exit_status,
    opened,
    paths_of,
    print_json,
    refuse_unknown_settings,
    settings,
)

_NONE_USABLE = message(
    "keywords-none-usable",
    "no line of the list is usable, so this file was not written. Correct the list, or check the model.",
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
    parser.add_argument(
        "--for", dest="purpose", choices=PURPOSES, help="a recognizer's hotwords, or a keyword spotter's keywords"
    )
    parser.add_argument("--fix", action="store_true", help="use the fixed lines in the place of the typed ones")
    parser.add_argument("--kind", choices=KINDS, help="what the lines hold; default: recognised")
    parser.add_argument("--output", metavar="FILE", help="write the usable lines as the toolkit takes them")


def text2token(options: Namespace) -> int:
    """Stand in for `sherpa-onnx-cli text2token`, and say why each dropped line is dropped."""
    # As in sherpa-onnx, the input is read first, so the output may replace it. Blank lines are kept.
    tokenizer, text = Tokenizer(options.tokens_type, opened(options)), _text(options)
    refuse_overwriting([options.output], tokenizer.paths)
    tokenizer.require_files(exact=True)
    checked = as_text2token(tokenizer, text)
    for keyword in checked.keywords:
        sys.stderr.writelines(f"{options.input}, {printable(translated(line))}\n" for line in _remarks(keyword))
    dropped = len(checked.usable) < len(checked.filled)
    if dropped and (kind := list_kind(tokenizer, text)) != "phrases":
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
    """Check a recognizer's hotwords or a keyword spotter's keywords line by line, and write the toolkit's file."""
    text = _text(options)
    offered = _tokenizers(options, text)
    refuse_overwriting([options.output], [options.input, *paths_of(offered)])
    checked = check_list(offered, text, options.kind, {}, options.fix)
    with reports_aside(options.output):
        try:
            if options.output and not checked.usable:
                raise file_error(options.output, sentences(_NONE_USABLE, checked.headline))
            if options.output:
                _write(options.output, checked.file)
        finally:
            # The report is printed even if the file is refused, because it says why. The file is written first,
            # because the program that reads the report may stop early.
            _report(checked, options)
        if options.output:
            written = plural(
                "cli-wrote-for",
                "Wrote {count:,} line to {file}, as {purpose}.",
                "Wrote {count:,} lines to {file}, as {purpose}.",
                len(checked.usable),
                file=printable(options.output),
                purpose=PURPOSES[checked.purpose],
            )
            print(*map(translated, (written, *checked.changes)), file=sys.stderr if options.json else sys.stdout)
    needs_writing = not options.output and any(each.fails_as_typed or each.is_fixed for each in checked.filled)
    return exit_status(options, needs_writing or len(checked.usable) < len(checked.filled), offered[0].basis)


def _tokenizers(options: Namespace, text: str) -> list[Tokenizer]:
    if len(options.model or ()) > 1:
        raise InputError(message("keywords-one-model", "A list is checked for one model at a time."), "--model")
    chosen = settings(options)
    model = opened(options, options.model and options.model[0]).choosing(settings=chosen)
    named = sorted(options.scheme or (), key=lambda name: not scheme_info(name).has_keyword_file)
    names = list_schemes(model.choosing(next(iter(named), None)), text, options.purpose)
    refuse_unknown_settings(chosen, [*names, *named])
    is_guess = not named or named[0] in options.guess
    return [Tokenizer(name, model, language=options.language, is_guess=is_guess) for name in names]


def _report(checked: KeywordList, options: Namespace) -> None:
    if options.json:
        for line in checked.as_json():
            print_json(line)
        return
    answers = [checked, *filter(None, [checked.alternative])]
    for answer in answers:
        summary: str = message(
            "cli-usable-as",
            "{usable:,} of {lines:,} lines are usable as {purpose}, under {scheme}. Read as: {kind}.",
            usable=len(answer.usable),
            lines=len(answer.filled),
            purpose=PURPOSES[answer.purpose],
            scheme=answer.scheme,
            kind=KINDS[answer.kind],
        )
        if answer.headline:
            checked_as = message(
                "cli-checked-as",
                "Checked as {purpose}, under {scheme}. Read as: {kind}.",
                purpose=PURPOSES[answer.purpose],
                scheme=answer.scheme,
                kind=KINDS[answer.kind],
            )
            summary = sentences(answer.headline, checked_as)
        say(summary, *answer.notes, *(line for keyword in answer.filled for line in _remarks(keyword)))
        if checked.alternative:
            print()
    say(*dict.fromkeys(statement for answer in answers if answer.basis for statement in answer.basis.statements))
    if checked.alternative:
        say(sentences(QUESTION, message("cli-say-purpose", "Add --for hotwords or --for keywords.")))
    if checked.fixable and not options.fix:
        say(message("cli-add-fix", "To write the fixed lines, add --fix and --output FILE."))
    elif options.fix and not options.output:
        say(message("cli-add-output", "Nothing was written. Add --output FILE."))


def _text(options: Namespace) -> str:
    if options.input == "-":
        source = Source.read("/dev/stdin", options.text_encoding, "--text-encoding")
    else:
        source = Source.read(options.input, options.text_encoding or options.encoding, "--text-encoding")
    text = source.text(True)
    if not options.output and source.data.decode(errors="replace").split() != text.split():
        warn(
            message(
                "keywords-not-plain-utf8",
                "The toolkit reads only UTF-8 with no byte order mark, and this list is saved in another way. Add "
                "--output FILE to write one that it reads.",
            )
        )
    return text


def _write(path: str, text: str) -> None:
    with explained_os_errors(path):
        has_content = not is_standard_output(path) and Path(path).is_file() and Path(path).stat().st_size > 0
    if has_content and not text.strip():
        raise file_error(path, _NONE_USABLE)
    with whole_file(path) as file:
        file.write(text)


def _remarks(keyword: Keyword) -> Iterator[str]:
    line, text = keyword.line.number, keyword.line.text
    advice = keyword.fixed_line and message("cli-works-as", "The line works as: {fixed}", fixed=keyword.fixed_line)
    if keyword.is_fixed:
        yield message(
            "cli-line-fixed",
            "line {line}: fixed “{text}” to “{fixed}”.",
            line=line,
            text=text,
            fixed=keyword.fixed_line,
        )
        advice = None
    elif keyword.output is None:
        if keyword.faults:
            fate = message("cli-line-dropped", "line {line}: dropped “{text}”.", line=line, text=text)
        else:
            fate = message("cli-line-unwritten", "line {line}: not written “{text}”.", line=line, text=text)
        yield " ".join(map(translated, filter(None, [fate, *keyword.faults, advice])))
        advice = None
    for warning in keyword.warnings:
        said = message("cli-line-warning", "line {line}: warning: {warning}", line=line, warning=warning)
        yield sentences(said, advice if warning is keyword.warnings[-1] else None)
