"""The Decode tab: ids or tokens from a log, as text under each scheme."""

from typing import NamedTuple

from .. import InputError, limits
from ..api.catalog import scheme_names
from ..files.log_line import unwrapped
from ..messages import message
from ..results import Decoding
from . import stories
from .commands import command_on_lines
from .html import render, shown_or_error
from .visit import Visit

_MOST_LINES = 100


class _Agreeing(NamedTuple):
    """Schemes that decode the lines alike, or that give the same error."""

    names: list[str]
    results: list[Decoding] | str


def view(visit: Visit) -> str:
    shown = {"results": shown_or_error(_results, visit), "examples": stories.view(visit, "decode")}
    return render("decode_tab.html", visit=visit, names=scheme_names(), **shown)


def _results(visit: Visit) -> str:
    limits.check_text(text := visit.get("ids"), message("the-pasted-text", "The pasted text"))
    lines = [line for line in unwrapped(text.split("\n")) if line.strip()]
    if len(lines) > _MOST_LINES:
        raise InputError(
            message(
                "page-many-rows",
                "The page decodes {most} lines at a time. For more, use `vocabscope decode`.",
                most=_MOST_LINES,
            )
        )
    model, is_ctc = visit.model(visit.card), visit.choice("ctc") == "true"
    fitting = model.schemes("decode")
    others = () if model.is_known or visit.choice("scheme") else scheme_names()
    if (sample := visit.choice("decode-scheme")) in scheme_names():
        fitting, others = [sample], ()
    alike: dict[tuple[object, ...], _Agreeing] = {}
    for name in dict.fromkeys([*fitting, *others]) if lines else ():
        try:
            results = [visit.tokenizer(visit.card, name).decode(line, is_ctc) for line in lines]
            key = tuple((result.detokenized, *result.tokens) for result in results)
            alike.setdefault(key, _Agreeing([], results)).names.append(name)
        except InputError as error:
            alike.setdefault((error.message,), _Agreeing([], error.message)).names.append(name)
    rows = [(visit.card, name) for names, shown in alike.values() if not isinstance(shown, str) for name in names]
    command = command_on_lines(visit, "decode", rows, lines, *["--ctc"] * is_ctc)
    return render("decode.html", visit=visit, groups=list(alike.values()), fitting=fitting, command=command)
