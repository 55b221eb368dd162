"""The `vocabscope` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from toolkit.cli import coverage, keywords, lines, serve, vocabs
from toolkit.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 if the command ran, 1 if a gate that was asked for failed, 2 for unusable input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except InputError as error:
        print(f"vocabscope: {error}" + (f" The flag for that is {error.flag}." if error.flag else ""), file=sys.stderr)
        return 2
    except MemoryError:
        print("vocabscope: these files need more memory. Allow more, or use fewer --jobs.", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Or Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="vocabscope", description="A debugger for speech models' vocabularies.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (serve, lines, vocabs, keywords, coverage):
        module.add_commands(commands)
    if arguments and arguments[0] in commands.choices:
        # Intermixed, so that lines of text may stand before, between and after the flags.
        options: argparse.Namespace = commands.choices[arguments[0]].parse_intermixed_args(arguments[1:])
        return options
    return parser.parse_args(arguments)
