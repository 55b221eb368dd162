"""The page's templates, and the markup that only its script uses."""

import html
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import TypeVar

import regex
from markupsafe import Markup

from ..characters import describe_some
from ..errors import InputError
from ..reports.grid_html import GRID_HELPERS, one_tab_stop, traceable_chip
from ..reports.html import Templates, prose, visible
from ..results import Token

Subject = TypeVar("Subject")

ENCODINGS = ("utf-8", "gb18030", "big5", "shift_jis", "euc_kr", "utf-16", "cp1252")

_COMPARED = regex.compile(r"<\w+>|\[\w+\]|\X")  # A stand-in such as <unk> is compared whole.
_LONGEST_COMPARED = 1_000  # The comparison takes quadratic time.


def chips(tokens: Sequence[Token]) -> Markup:
    """A row of tokens that the keyboard can reach."""
    return one_tab_stop(f'<div class="tokens">{"".join(map(traceable_chip, tokens))}</div>')


def differences(typed: str, recovered: str) -> Markup:
    """The recovered text, in which what is new is marked, and a sign stands where something is gone."""
    if typed == recovered or max(len(typed), len(recovered)) > _LONGEST_COMPARED:
        return prose(recovered)
    parts: list[str] = []
    before, after = (_COMPARED.findall(text) for text in (typed, recovered))
    matcher = SequenceMatcher(None, [*map(str.lower, before)], [*map(str.lower, after)], autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        old, new = "".join(before[start:end]), "".join(after[new_start:new_end])
        if kind == "equal":
            parts.append(prose(new))
            continue
        if new:
            parts.append(f"<ins>{visible(new) if new.isspace() else prose(new)}</ins>")
        elif old.strip():
            parts.append(f'<span class="gap" title="{html.escape(old)}">‸</span>')
    return Markup("".join(parts))


_HELPERS: dict[str, object] = {
    "chips": chips,
    **GRID_HELPERS,
    "differences": differences,
    "encodings": ENCODINGS,
    "describe_some": describe_some,
}
render = Templates(Path(__file__).parent / "templates", helpers=_HELPERS).render


def shown_or_error(view: Callable[[Subject], str], subject: Subject) -> str:
    try:
        return view(subject)
    except InputError as error:
        return render("error.html", message=error.message)
