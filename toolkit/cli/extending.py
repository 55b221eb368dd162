"""`extend`."""

from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files.corpus.batches import line_name
from ..messages import message, plural, quote
from ..translation import translated
from .corpus import add_corpus_arguments, corpus_encoding, corpus_paths, refusals
from .printing import indented, say
from .shared import Commands, add_command, add_scheme_flags, exit_status, print_json, tokenizers

if TYPE_CHECKING:
    from ..api.extending import Extension

_SHOWN = 30


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "extend", extend)
    add_corpus_arguments(parser)
    parser.add_argument("folder", metavar="FOLDER", help="where the model's files are written again")
    add_scheme_flags(parser)
    parser.add_argument("--min-count", type=int, default=1, metavar="N", help="leave out what is rarer than this")
    parser.add_argument("--symbols", action="store_true", help="add symbols such as @ and § too")


def extend(options: Namespace) -> int:
    """Write a model's files again, with the tokens that no fix can replace."""
    from ..api.extending import extend_vocab

    tokenizer, *others = tokenizers(options, "coverage")
    if others:
        problem = message(
            "extend-one-scheme",
            "A vocab is extended for one model under one scheme. Choose one of these: {schemes}.",
            schemes=[each.setup.scheme for each in (tokenizer, *others)],
        )
        raise InputError(problem, "--scheme")
    result = extend_vocab(
        corpus_paths(options),
        options.folder,
        tokenizer,
        min_count=options.min_count,
        symbols=options.symbols,
        layout=options.layout,
        column=options.column,
        encoding=corpus_encoding(options),
    )
    if options.json:
        print_json({"scheme": tokenizer.setup.scheme, **result.as_json()})
    else:
        say(*_readable(result, options))
    is_undone = len(result.candidates) > len(result.added) or result.has_unfit_weights
    return exit_status(options, is_undone, result.rests_on)


def _readable(result: "Extension", options: Namespace) -> Iterator[str]:
    from ..api.extending import replaced_notice

    yield plural(
        "extend-added",
        "{count:,} token was added, and the vocab's size is {size:,}.",
        "{count:,} tokens were added, and the vocab's size is {size:,}.",
        len(result.added),
        size=result.size,
    )
    for each in result.candidates[:_SHOWN]:
        id = None if each.is_word else result.added.get(each.text)
        first = each.examples[0]
        example = {"place": line_name(first.line, first.file), "text": quote(first.text, 60)}
        if id is not None:
            fate = message("cli-extend-id", "id {id}; {place}: {text}", id=id, **example)
        elif each.text in result.words:
            fate = message("cli-extend-word", "for the lexicon; {place}: {text}", **example)
        elif each.is_symbol and not options.symbols:
            fate = message(
                "cli-extend-symbol",
                "a symbol: write it as a word, remove it, or give --symbols; {place}: {text}",
                **example,
            )
        else:
            fate = message("cli-extend-rare", "too rare; {place}: {text}", **example)
        yield f"  {each.count:>9,} × {quote(each.text)}  {translated(fate)}"
    if (more := len(result.candidates) - _SHOWN) > 0:
        yield indented(message("cli-extend-more", "… and {count:,} more; --json gives them.", count=more))
    if notice := replaced_notice(result.replaced):
        yield notice
    yield from refusals(result.refusals)
    yield from result.rests_on.statements
    yield from result.checkpoint
    yield message("extend-written", "{folder} now has {files}.", folder=options.folder, files=result.file_names)
    yield from ["", *result.code.splitlines()] if result.code else ()
