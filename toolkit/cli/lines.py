"""`encode` and `decode`, which work line by line."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import count

from .. import limits
from ..api.tokenizer import unwrapped
from ..errors import file_error, printable
from ..files.impostors import refuse_impostor
from ..files.output import refuse_overwriting, whole_file
from ..files.source import codec_name, encoding_error, explained_decode_errors
from ..results import Encoding, Token
from .shared import (
    Commands,
    add_command,
    add_report_flag,
    add_scheme_flags,
    exit_status,
    label,
    model_paths,
    print_json,
    tokenizers,
    utf8,
)


def add_commands(commands: Commands) -> None:
    encoder, decoder = add_command(commands, "encode", encode), add_command(commands, "decode", decode)
    for parser, name in ((encoder, "TEXT"), (decoder, "IDS")):
        parser.add_argument("lines", nargs="*", type=utf8, metavar=name, help="default: the lines of standard input")
        add_scheme_flags(parser)
    add_report_flag(encoder)
    decoder.add_argument("--ctc", action="store_true", help="collapse repeats, then remove the blank")


def encode(options: Namespace) -> int:
    """Show what each scheme makes of lines of text, why something is lost, and what to write instead."""
    if options.report:
        refuse_overwriting([options.report], [*model_paths(options), None if options.lines else "/dev/stdin"])
    chosen, wrong = tokenizers(options), False
    reported: list[list[Encoding]] = []
    for tokenizer in chosen:
        tokenizer.require_files()
    if options.model and not options.scheme:
        guessed = {t.setup.model: None for t in chosen if not t.is_models_own}
        for name in guessed:
            print(f"vocabscope: {name} names no toolkit, so its schemes are guesses.", file=sys.stderr)
    for line in options.lines or _standard_input(limits.TEXT_CHARS, options.text_encoding):
        results = [tokenizer.encode(line) for tokenizer in chosen]
        if options.report:
            reported.append(results)
        for result in results:
            wrong |= result.outcome != "ok"
            if options.json:
                print_json(result.as_json())
            else:
                print(*map(printable, _readable(result)), sep="\n")
    if options.report:
        from ..web import reports  # Jinja is slow to import

        with whole_file(options.report) as file:
            file.write(reports.of_comparison(chosen, reported))
    return exit_status(options, wrong)


def decode(options: Namespace) -> int:
    """Turn ids or tokens from a log into text."""
    chosen, wrong = tokenizers(options, "decode"), False
    pasted = [line for argument in options.lines for line in argument.split("\n")]
    for line in unwrapped(pasted or _standard_input(limits.CORPUS_LINE_CHARS, options.text_encoding)):
        for result in (tokenizer.decode(line, options.ctc) for tokenizer in chosen):
            wrong |= any(token.status == "oov" for token in result.tokens)
            if options.json:
                print_json(result.as_json())
            else:
                print(printable(f"{result.scheme}: {result.detokenized}"), printable(_tokens(result.tokens)), sep="\n")
                sys.stdout.writelines(f"  note     {caveat} The flag for that is --ctc.\n" for caveat in result.caveats)
    if not (options.vocab or options.model or options.bpe_model) and not options.json:
        print("vocabscope: these are samples. Ids mean something only with the model's --vocab.", file=sys.stderr)
    return exit_status(options, wrong)


def _standard_input(limit: int, encoding: str | None) -> Iterator[str]:
    name, codec, flag = "standard input", codec_name(encoding), "--text-encoding"
    if sys.stdin is None:
        raise file_error(name, "it is closed. Give the lines as arguments.")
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
            problem = f"the line is over the limit of {limit:,} characters. Shorten it, or use `coverage`."
            raise file_error(name, problem, number)
        yield line


def _tokens(tokens: list[Token]) -> str:
    shown = (token.text.replace(" ", "␣") for token in tokens)
    marked = (f"⟨{text}⟩" if token.status == "oov" else text for text, token in zip(shown, tokens, strict=True))
    return f"  tokens   {' '.join(marked)}"


def _readable(result: Encoding) -> Iterator[str]:
    if quoted := result.quoted:
        yield f"This line comes from {quoted.toolkit}, and is about “{quoted.text}”. {quoted.explanation}"
        yield from _readable(quoted.result)
        yield "The whole line, as it was typed:"
    yield f"{label(result.model, result.scheme)}: {result.verdict}."
    yield _tokens(result.tokens)
    if result.ids is not None:
        yield f"  ids      {' / '.join(' '.join(map(str, ids)) for ids in result.sentences or [result.ids])}"
        yield f"  text     {result.detokenized}"
    yield from dict.fromkeys(f"  problem  {problem.cause}: {problem.message}" for problem in result.problems)
    if result.fixed_text is not None:
        yield f"  write    {result.fixed_text}"
    yield from dict.fromkeys(f"  note     {note.message}" for note in result.notes)
    yield from (f"  caveat   {caveat}" for caveat in result.caveats)
    yield from (f"  {name}  {value}" for name, value in result.extras.items() if name != "words")
