"""The `vocabscope` command."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from importlib import import_module

from .. import __version__
from ..api.catalog import load_named_function
from ..errors import InputError
from ..files.output import ReaderGoneError
from ..messages import message
from ..translation import speaking
from .printing import warn, with_flag
from .process import Output, unwinding_on_signals

_MODULES = ("serve", "lines", "vocabs", "keywords", "coverage", "extending", "mending", "building", "scoring")
_STILL_WANTED = ("strict", "report", "rejects", "changes", "unknowns", "affected")


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 if the command ran, 1 if a gate that was asked for failed, 2 for unusable input."""
    errors = Output(sys.stderr, message("cli-stderr", "standard error"), may_fail=True)
    output = Output(sys.stdout, message("cli-stdout", "standard output"))
    with redirect_stdout(output), redirect_stderr(errors), ExitStack() as language:
        try:
            with unwinding_on_signals():
                return _run(sys.argv[1:] if arguments is None else arguments, output, language)
        except InputError as error:
            warn(with_flag(error.message, error.flag))
            return 2
        except MemoryError:
            warn(message("cli-memory", "these files need more memory. Allow more, or use fewer --jobs."))
            return 2
        except ReaderGoneError:
            # A verdict or a file that was still wanted is missing, so the status is that of a closed pipe.
            return 141 if output.outlives_reader else 0
        except KeyboardInterrupt:
            return 130


def _run(arguments: Sequence[str], output: Output, language: ExitStack) -> int:
    """The caller keeps `language` open, so that errors are printed in the chosen language too."""
    try:
        options = _parse(arguments)
        language.enter_context(speaking(options.lang))
        # A gate's verdict or a further file is wanted even when the rest of the output is not.
        flags = vars(options)
        output.outlives_reader = any(map(flags.get, _STILL_WANTED)) or flags.get("max_oov_rate") is not None
        named = flags.get("scheme") or []
        for name in [named] if isinstance(named, str) else named:
            load_named_function(name)
        status: int = options.run(options)
        return status
    finally:
        with suppress(ReaderGoneError):
            output.flush()


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="vocabscope", description="A debugger for speech models' vocabularies.")
    parser.add_argument("--version", action="version", version=f"vocabscope {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in _MODULES:  # one by one, so that a command does not wait for the code of later ones
        import_module(f".{module}", __name__).add_commands(commands)
        if arguments and arguments[0] in commands.choices:
            # Intermixed, so that lines of text may stand before, between and after the flags.
            options: argparse.Namespace = commands.choices[arguments[0]].parse_intermixed_args(arguments[1:])
            return options
    return parser.parse_args(arguments)
