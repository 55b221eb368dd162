"""The Decode tab: ids or tokens from a log, as text under each scheme."""

from .. import limits
from ..diagnosis.fit import decoding_schemes
from ..errors import InputError
from ..files.log_line import unwrapped
from ..results import Decoding
from ..schemes import SCHEMES
from .html import render, shown_or_error
from .visit import Visit

_MOST_LINES = 100


def view(visit: Visit) -> str:
    return render("decode_tab.html", results=shown_or_error(_results, visit))


def _results(visit: Visit) -> str:
    limits.check_text(text := visit.get("ids"), "The pasted text")
    lines = [line for line in unwrapped(text.split("\n")) if line.strip()]
    if len(lines) > _MOST_LINES:
        raise InputError(f"The page decodes {_MOST_LINES} lines at a time. For more, use `vocabscope decode`.")
    fitting = decoding_schemes(visit.files())
    alike: dict[tuple[object, ...], tuple[list[str], list[Decoding] | str]] = {}
    for name in dict.fromkeys([*fitting, *SCHEMES]) if lines else ():
        try:
            results = [visit.tokenizer(name).decode(line, visit.get("ctc") == "true") for line in lines]
            key = tuple((result.detokenized, *result.tokens) for result in results)
            alike.setdefault(key, ([], results))[0].append(name)
        except InputError as error:
            alike.setdefault((str(error),), ([], str(error)))[0].append(name)
    return render("decode.html", visit=visit, groups=list(alike.values()), fitting=fitting)
