"""The flags and the output that the commands share."""

import json
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from typing import TypeAlias

from ..diagnosis.fit import fitting_schemes
from ..errors import InputError, choice_error, quote
from ..files.model_files import ROLES, ModelFiles, read_files
from ..files.vocab_reader import FORMATS
from ..schemes import SCHEMES, scheme_named
from ..tokenizer import Tokenizer

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"

# JSON allows these raw, but some readers would end the line at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def add_command(commands: Commands, name: str, run: Callable[[Namespace], int]) -> ArgumentParser:
    """A command with the flags that all have. Its help is its function's docstring."""
    parser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run, **dict.fromkeys(ROLES))
    parser.add_argument("--format", help=f"the vocab's format, if recognition is wrong: {', '.join(FORMATS)}")
    parser.add_argument("--encoding", help="of the files, if not UTF-8: gb18030, utf-16, …")
    parser.add_argument("--text-encoding", help="of a corpus, a list or standard input, if it differs from that")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--strict", action="store_true", help="exit with status 1 if something is wrong")
    return parser


def add_companion_flags(parser: ArgumentParser) -> None:
    for role, info in ROLES.items():
        if role != "vocab":
            parser.add_argument(f"--{role.replace('_', '-')}", metavar="FILE", help=f"the model's {info.label}")


def add_scheme_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--scheme",
        action="append",
        help=f"repeatable; default: those that fit the vocab. {', '.join(SCHEMES)}",
    )
    parser.add_argument("--vocab", metavar="FILE", help="default: each scheme's samples")
    add_companion_flags(parser)
    parser.add_argument("--set", action="append", default=[], type=utf8, metavar="KEY=VALUE", help="a scheme's setting")


def utf8(argument: str) -> str:
    """Under an ASCII locale, Python leaves an argument's other bytes undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="surrogateescape")


def model_files(options: Namespace) -> ModelFiles:
    paths = {str(role): getattr(options, role) for role in ROLES}
    return read_files(**paths, format=options.format, encoding=options.encoding)


def tokenizers(options: Namespace, default: Callable[[ModelFiles], list[str]] = fitting_schemes) -> list[Tokenizer]:
    files = model_files(options)
    names = options.scheme or default(files)
    if not names:
        raise InputError("No scheme fits this vocab alone. Add its --bpe-model or --lexicon, or name a --scheme.")
    declared = {name: [setting.name for setting in scheme_named(name).settings] for name in names}
    known = dict.fromkeys(key for keys in declared.values() for key in keys)
    settings = {}
    for assignment in options.set:
        key, equals, settings[key] = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {quote(assignment)}.")
        if key not in known:
            raise choice_error("setting", key, known)
    return [
        Tokenizer(name, files, {key: value for key, value in settings.items() if key in keys})
        for name, keys in declared.items()
    ]


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False).translate(_LINE_BREAKS))


def exit_status(options: Namespace, something_wrong: bool) -> int:
    return int(options.strict and something_wrong)
