"""`encode` and `decode`, which work line by line."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import TypeVar

from .. import Tokenizer, limits
from ..code_names import named
from ..errors import InputError, file_error
from ..files.impostors import refuse_impostor
from ..files.log_line import unwrapped
from ..files.output import refuse_overwriting, whole_file
from ..files.source import codec_name, encoding_error, explained_decode_errors
from ..messages import Message, message
from ..results import Basis, Decoding, Encoding, Quoted, Token
from .printing import reports_aside, row, say, warn, with_flag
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
    utf8,
    without_equal_guesses,
)

Result = TypeVar("Result", Encoding, Decoding)
Answer = TypeVar("Answer")

_WIDTH = 9
_NOTE = message("cli-row-note", "note")
_MISREAD = message("cli-row-misread", "misread")


def add_commands(commands: Commands) -> None:
    encoder, decoder = add_command(commands, "encode", encode), add_command(commands, "decode", decode)
    for parser, name in ((encoder, "TEXT"), (decoder, "IDS")):
        parser.add_argument("lines", nargs="*", type=utf8, metavar=name, help="default: the lines of standard input")
        add_scheme_flags(parser)
    add_report_flag(encoder)
    decoder.add_argument("--ctc", action="store_true", help="collapse repeats, then remove the blank")


def encode(options: Namespace) -> int:
    """Show what each scheme makes of lines of text, why something is lost, and what to write instead."""
    chosen, wrong = tokenizers(options, several=True), False
    if options.report:
        refuse_overwriting([options.report], [*paths_of(chosen), None if options.lines else "-"])
    reported: list[list[Encoding]] = []
    refusals: list[str] = []
    chosen = [*_answers(chosen, refusals, Tokenizer.require_files)]
    with reports_aside(options.report):
        for line in options.lines or _standard_input(limits.TEXT_CHARS, options.text_encoding):
            answers = _answers(chosen, refusals, partial(Tokenizer.encode, text=line))
            results = [*answers.values()]
            if options.report:
                reported.append(results)
            wrong |= any(result.outcome != "ok" or result.misreadings for result in results)
            _print(options, answers, _readable)
        _say_doubts(options, chosen)
    if options.report:
        from ..reports import pages as reports  # Jinja is slow to import

        with whole_file(options.report) as file:
            file.write(reports.of_comparison(chosen, reported, refusals))
    return exit_status(options, wrong or bool(refusals), *(tokenizer.basis for tokenizer in chosen))


def decode(options: Namespace) -> int:
    """Turn ids or tokens from a log into text."""
    chosen, wrong = tokenizers(options, "decode", several=True), False
    refusals: list[str] = []
    pasted = [line for argument in options.lines for line in argument.split("\n")]
    for line in unwrapped(pasted or _standard_input(limits.CORPUS_LINE_CHARS, options.text_encoding)):
        answers = _answers(chosen, refusals, partial(Tokenizer.decode, items=line, ctc=options.ctc))
        wrong |= any(token.status == "oov" for result in answers.values() for token in result.tokens)
        _print(options, answers, _readable_decoding)
    _say_doubts(options, chosen)
    return exit_status(options, wrong or bool(refusals), *(tokenizer.files_basis for tokenizer in chosen))


def _answers(
    chosen: list[Tokenizer], refusals: list[str], ask: Callable[[Tokenizer], Answer]
) -> dict[Tokenizer, Answer]:
    """A scheme that cannot answer is named once, and is added to `refusals`. It is an error only if none can."""
    answers, errors = {}, {}
    for tokenizer in chosen:
        try:
            answers[tokenizer] = ask(tokenizer)
        except InputError as error:
            errors[tokenizer] = error
    if not answers:
        raise errors[chosen[0]]
    for tokenizer, refusal in errors.items():
        name, reason = label(tokenizer.model.name, tokenizer.scheme.name), with_flag(refusal.message, refusal.flag)
        if (said := message("cli-left-out", "{row} is left out: {reason}", row=name, reason=reason)) not in refusals:
            refusals.append(said)
            warn(said)
    return answers


def _print(options: Namespace, answers: dict[Tokenizer, Result], readable: Callable[[Result], Iterator[str]]) -> None:
    if options.json:
        for result in answers.values():
            print_json(result.as_json())
        return
    explained: set[str] = set()
    for (_, first), *equals in without_equal_guesses(answers.items(), lambda pair: _likeness(*pair)):
        if isinstance(first, Encoding) and (quoted := first.quoted):
            if quoted.explanation not in explained:
                say(_explanation(quoted))
            explained.add(quoted.explanation)
            if not quoted.text:
                continue
        say(*readable(first))
        if equals:
            say(row(_NOTE, same_guesses([result.scheme for _, result in equals]), _WIDTH))


def _likeness(tokenizer: Tokenizer, result: Encoding | Decoding) -> object:
    tokens = [(token.text, token.id, token.status) for token in result.tokens]
    shown = result.outcome if isinstance(result, Encoding) else result.detokenized
    return result.basis == "guess" and (tokenizer.model, result.rests_on.load_warning, tokens, shown)


def _say_doubts(options: Namespace, chosen: list[Tokenizer]) -> None:
    """Once for each model, since they hold for all its lines and schemes."""
    for model, doubt in dict.fromkeys((each.model.name, each.files_basis.doubt) for each in chosen):
        if doubt and not options.json:
            say(message("cli-doubt", "{model}: {doubt}", model=model, doubt=doubt) if model else doubt)


def _load_rows(basis: Basis) -> Iterator[str]:
    if basis.load_warning:
        yield row(message("cli-row-load", "load"), basis.load_warning, _WIDTH)


def _readable_decoding(result: Decoding) -> Iterator[str]:
    yield f"{result.scheme}: {result.detokenized}"
    yield from _load_rows(result.rests_on)
    yield _tokens(result.tokens)
    for caveat in result.caveats:
        is_about_ctc = isinstance(caveat, Message) and caveat.code == "decode-blank"
        yield row(_NOTE, with_flag(caveat, "--ctc") if is_about_ctc else caveat, _WIDTH)


def _standard_input(limit: int, encoding: str | None) -> Iterator[str]:
    name, codec, flag = message("cli-stdin", "standard input"), codec_name(encoding), "--text-encoding"
    if sys.stdin is None:
        raise file_error(name, message("cli-stdin-closed", "it is closed. Give the lines as arguments."))
    # Bad bytes are escaped at first and found line by line, so that an error knows its line.
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding=codec, errors="surrogateescape")
    for number in count(1):
        with explained_decode_errors(name, codec, number, flag):
            line = stream.readline(limit + 1)
        if not line:
            return
        if limits.lone_surrogate(line):
            refuse_impostor(name, line.encode(errors="surrogateescape") if number == 1 else b"")
            raise encoding_error(name, codec, number, flag)
        if len(line := line.removesuffix("\n")) > limit:
            problem = message(
                "cli-long-line",
                "the line is over the limit of {limit:,} characters. Shorten it, or use `coverage`.",
                limit=limit,
            )
            raise file_error(name, problem, number)
        yield line


def _tokens(tokens: list[Token]) -> str:
    shown = (token.text.replace(" ", "␣") for token in tokens)
    marked = (f"⟨{text}⟩" if token.status == "oov" else text for text, token in zip(shown, tokens, strict=True))
    return row(message("cli-row-tokens", "tokens"), " ".join(marked), _WIDTH)


def _explanation(quoted: Quoted) -> str:
    if not quoted.text:
        return quoted.explanation
    return message(
        "cli-quoted",
        "This line comes from {toolkit}, and is about “{text}”. {explanation}",
        toolkit=quoted.toolkit,
        text=quoted.text,
        explanation=quoted.explanation,
    )


def _readable(line: Encoding) -> Iterator[str]:
    result = line.quoted.result if line.quoted else line
    yield message(
        "cli-verdict", "{scheme}: {verdict}.", scheme=label(result.model, result.scheme), verdict=result.verdict
    )
    yield from _load_rows(result.rests_on)
    yield _tokens(result.tokens)
    if result.ids is not None:
        ids = " / ".join(" ".join(map(str, ids)) for ids in result.sentences or [result.ids])
        yield row(message("cli-row-ids", "ids"), ids, _WIDTH)
        yield row(message("cli-row-text", "text"), str(result.detokenized), _WIDTH)
    for cause, problem in dict.fromkeys((problem.cause, problem.message) for problem in result.problems):
        told = message("cli-problem", "{cause}: {problem}", cause=named(cause), problem=problem)
        yield row(message("cli-row-problem", "problem"), told, _WIDTH)
    yield from dict.fromkeys(row(_MISREAD, each.message, _WIDTH) for each in result.misreadings or ())
    if result.fixed_text is not None:
        yield row(message("cli-row-write", "write"), result.fixed_text, _WIDTH)
    yield from dict.fromkeys(row(_NOTE, note.message, _WIDTH) for note in result.notes)
    yield from (row(message("cli-row-caveat", "caveat"), caveat, _WIDTH) for caveat in result.caveats)
    yield from (f"  {name}  {value}" for name, value in result.extras.items() if name != "words")
