"""One thing that a check of a vocab found."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, NamedTuple

from ...messages import quote

Severity = Literal["error", "warning", "info"]


class Finding(NamedTuple):
    code: str
    severity: Severity
    line: int | None
    message: str


def quote_some(texts: Iterable[str]) -> str:
    first = list(islice(texts, 6))
    return ", ".join(map(quote, first[:5])) + (", …" if len(first) > 5 else "")
