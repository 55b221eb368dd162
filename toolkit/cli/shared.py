"""The flags and the output that the commands share."""

import json
import os
from argparse import Action, ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from .. import Model, Tokenizer, open_model
from ..api.catalog import BUILT_IN_SCHEMES, FORMATS, ROLES, scheme_info
from ..errors import InputError, choice_error
from ..messages import message
from ..models.assembling import assembled
from ..models.opening import models_at
from ..results import Basis
from ..translation import LANGUAGES
from .printing import warn

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"
Result = TypeVar("Result")

MODEL_HELP = "a folder, an archive, one file, or hf:ORG/NAME"

# JSON allows these raw, but some readers would end the line at them.
_LINE_BREAKS = "\x85\u2028\u2029"


def add_command(commands: Commands, name: str, run: Callable[[Namespace], int]) -> ArgumentParser:
    """A command with the flags that all have. Its help is its function's docstring."""
    parser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run, model=None, added=[], left_out=[], **dict.fromkeys(ROLES))
    parser.add_argument("--format", help=f"the vocab's format, if recognition is wrong: {', '.join(FORMATS)}")
    parser.add_argument("--encoding", help="of the files, if not UTF-8: gb18030, utf-16, …")
    parser.add_argument(
        "--encoding-of", action="append", default=[], metavar="FILE=NAME", help="of one file of a model"
    )
    parser.add_argument("--text-encoding", help="of a corpus, a list or standard input, if it differs from --encoding")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--strict", action="store_true", help="exit with status 1 if something is wrong")
    add_lang_flag(parser, "of the messages and of an HTML report; default: en")
    return parser


def add_lang_flag(parser: ArgumentParser, help: str) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help=help)


def add_companion_flags(parser: ArgumentParser) -> None:
    for role, info in ROLES.items():
        if role != "vocab":
            parser.add_argument(f"--{role.replace('_', '-')}", metavar="FILE", help=f"the model's {info.label}")
    for flag, name, help in (
        ("--with", "added", "repeatable; one more file of the model, such as its config"),
        ("--without", "left_out", "repeatable; a file in the model's folder or archive that is to be left out"),
    ):
        parser.add_argument(flag, dest=name, action="append", default=[], metavar="FILE", help=help)


def add_setting_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--set", action="append", default=[], type=utf8, metavar="KEY=VALUE", help="a scheme's setting")


def add_report_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--report", metavar="FILE.html", help="also write one page to send, with files and settings")


class _AddGuess(Action):
    def __call__(self, parser: ArgumentParser, options: Namespace, name: Any, flag: str | None = None) -> None:
        options.scheme, options.guess = [*(options.scheme or ()), name], [*options.guess, name]


def add_scheme_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--model", action="append", help=f"repeatable; {MODEL_HELP}")
    names = (
        ", ".join(BUILT_IN_SCHEMES) + ", an installed scheme, or your own FILE.py:FUNCTION or package.module:FUNCTION"
    )
    parser.add_argument(
        "--scheme", action="append", help=f"repeatable; default: the model's, or those that fit. {names}"
    )
    parser.add_argument(
        "--guess", action=_AddGuess, default=[], metavar="SCHEME", help="like --scheme, if you are unsure"
    )
    parser.add_argument("--vocab", metavar="FILE", help="default: the model's, or each scheme's samples")
    add_companion_flags(parser)
    add_setting_flag(parser)
    parser.add_argument("--language", metavar="CODE", help="of the text, for the fixes; default: the model's")


def utf8(argument: str) -> str:
    """Under an ASCII locale, Python leaves an argument's other bytes undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="surrogateescape")


def opened(options: Namespace, location: str | None = None) -> Model:
    paths = {str(role): getattr(options, role) for role in ROLES}
    return _assembled(options, location) or open_model(
        location, **paths, format=options.format, encoding=options.encoding
    )


def each_opened(options: Namespace, location: str | None) -> list[Model]:
    """For the commands that give an answer for each of the models in one place."""
    if model := _assembled(options, location):
        return [model]
    return models_at(location, {role: getattr(options, role) for role in ROLES}, options.format, options.encoding)


def _assembled(options: Namespace, location: str | None) -> Model | None:
    """None unless the flags say something about single files of the model."""
    roles = {role: path for role in ROLES if (path := getattr(options, role)) is not None}
    is_inside = any(
        path == location or (path.startswith(f"{location}/") and not os.path.lexists(path)) for path in roles.values()
    )
    if not (is_inside or options.added or options.left_out or options.encoding_of):
        return None
    if wrong := [each for each in options.encoding_of if "=" not in each]:
        raise InputError(message("encoding-of-syntax", "--encoding-of takes FILE=NAME, not {given!q}.", given=wrong[0]))
    places = [*filter(None, [location]), *options.added]
    encodings = dict(each.rsplit("=", 1) for each in options.encoding_of)
    return assembled(places, options.left_out, roles, options.format, options.encoding, encodings)


def _usable(models: list[Model], options: Namespace, task: Any) -> list[Model]:
    """Of several models in one place, one that gives no ids is named, and the others still get their answer."""
    if len(models) == 1 or options.scheme:
        return models
    usable, errors = [], []
    for model in models:
        try:
            model.choosing(settings=settings(options)).schemes(task)
            usable.append(model)
        except InputError as error:
            errors.append(error)
    if not usable:
        raise errors[0]
    for each in errors:
        warn(each.message)
    return usable


def paths_of(chosen: list[Tokenizer]) -> list[Path]:
    """What no output may replace. The schemes of one model have most of their paths in common."""
    return [*dict.fromkeys(path for tokenizer in chosen for path in tokenizer.paths)]


def settings(options: Namespace) -> dict[str, str]:
    for assignment in options.set:
        if "=" not in assignment:
            raise InputError(message("set-syntax", "--set takes KEY=VALUE, not {given!q}.", given=assignment))
    return dict(assignment.split("=", 1) for assignment in options.set)


def tokenizers(options: Namespace, task: Any = "encode", several: bool = False) -> list[Tokenizer]:
    chosen, pairs = settings(options), []
    places = (each_opened(options, at) if several else [opened(options, at)] for at in options.model or [None])
    for model in (each.choosing(settings=chosen) for models in places for each in _usable(models, options, task)):
        if not (names := dict.fromkeys(options.scheme or model.schemes(task))):
            problem = message(
                "no-scheme-fits", "No scheme fits this vocab alone. Add its BPE model or its lexicon, or name a scheme."
            )
            raise InputError(problem, message("cli-scheme-flags", "--bpe-model, --lexicon or --scheme"))
        pairs += [(name, model) for name in names]
    refuse_unknown_settings(chosen, [name for name, _ in pairs])
    named = {*(options.scheme or ())} - {*options.guess}
    return [Tokenizer(name, model, language=options.language, is_guess=name not in named) for name, model in pairs]


def refuse_unknown_settings(chosen: dict[str, str], schemes: list[str]) -> None:
    known = dict.fromkeys(setting.name for name in schemes for setting in scheme_info(name).settings)
    for key in chosen.keys() - known:
        raise choice_error(message("a-setting", "setting"), key, known)


def label(model: str | None, scheme: str) -> str:
    return f"{model}, {scheme}" if model else scheme


def without_equal_guesses(results: Iterable[Result], likeness: Callable[[Result], object]) -> list[list[Result]]:
    """Groups results that have the same likeness. One whose likeness is False, as it is no guess, stands alone."""
    keys: list[object] = []
    groups: list[list[Result]] = []
    for result in results:
        if (key := likeness(result)) and key in keys:
            groups[keys.index(key)].append(result)
        else:
            keys.append(key)
            groups.append([result])
    return groups


def same_guesses(schemes: list[str]) -> str:
    return message("cli-same-guesses", "These guesses give the same result: {schemes}.", schemes=schemes)


def print_json(value: object) -> None:
    text = json.dumps(value, ensure_ascii=False)
    for char in _LINE_BREAKS:  # `translate` would take seconds for a large report
        text = text.replace(char, f"\\u{ord(char):04x}")
    print(text)


def exit_status(options: Namespace, something_wrong: bool, *bases: Basis) -> int:
    return int(options.strict and (something_wrong or not all(basis.is_sound for basis in bases)))
