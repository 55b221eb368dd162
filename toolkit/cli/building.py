"""`build`."""

from argparse import Namespace

from ..messages import message
from .corpus import add_corpus_arguments, corpus_encoding, corpus_paths
from .printing import say
from .shared import Commands, add_command, exit_status, print_json


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "build", build)
    add_corpus_arguments(parser)
    parser.add_argument("folder", metavar="FOLDER", help="where the vocab's files are written")
    parser.add_argument("--scheme", required=True, help="such as wav2vec2, cjkchar, ppinyin or bpe")
    parser.add_argument("--size", type=int, metavar="N", help="pieces of a SentencePiece model; default: 500")
    parser.add_argument("--all-lines", action="store_true", help="build no twin to measure on held-out lines")
    parser.add_argument("--overwrite", action="store_true", help="replace files of the same names")


def build(options: Namespace) -> int:
    """Make a character vocab or a SentencePiece model from a corpus."""
    from ..api.building import build_vocab  # It imports NumPy, which the other commands should not wait for.

    built = build_vocab(
        corpus_paths(options),
        options.folder,
        options.scheme,
        size=options.size,
        hold_out=not options.all_lines,
        overwrite=options.overwrite,
        layout=options.layout,
        column=options.column,
        encoding=corpus_encoding(options),
    )
    if options.json:
        print_json(built.as_json())
    else:
        done = message(
            "build-done",
            "The vocab for {scheme} has {size:,} entries. These files are in {folder}: {files}.",
            scheme=built.scheme,
            size=built.size,
            folder=options.folder,
            files=[*built.files],
        )
        say(done, *built.notes)
    return exit_status(options, bool(built.left_out or built.broken_records))
