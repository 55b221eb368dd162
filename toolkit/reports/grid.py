"""Sets tokens in columns under the text that they came from, and wraps a long line.

All rows wrap at the same columns, as the parts of sheet music do. Each wrapped stretch is called a stave.
"""

import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from ..results import Span, Token

# A Han character, or a word with its marks. The spaces after it belong to it.
# A long run without spaces, as in Thai, is cut so that the line can wrap.
_COLUMN = regex.compile(r"\s*(?:\p{Han}\p{M}*|(?:[^\s\p{Han}]\p{M}*){1,24})\s*|\s+")
_PIXELS_A_LETTER, _PIXELS_A_DIGIT, _TOKEN_MARGIN, _COLUMN_MARGIN = 8.6, 7.3, 9, 10
_BARE_TOKEN_MARGIN, _BARE_TOKEN_SCALE = 4, 12 / 14  # A special token has no box, and a smaller font.
_BACK_WIDTHS = (147, 260)  # There are only two, so that the columns do not move with every key.
_FILLER_FROM = 3  # an inserted token that comes this often is a blank, and is shown as a dot


class Cell(NamedTuple):
    first: int  # columns
    last: int
    tokens: list[Token]
    is_rtl: bool = False


def is_rtl(text: str) -> bool:
    """Whether all its letters run from right to left. A text that mixes directions stays in the order of speech."""
    classes = {*map(unicodedata.bidirectional, text)}
    return "L" not in classes and not classes.isdisjoint({"R", "AL"})


def place(stave: Sequence[int], first: int, last: int, is_mirrored: bool) -> str:
    """The CSS `grid-column` of these columns of the text. The row's title comes before them."""
    start, end = first - stave[0], min(last, stave[-1]) - stave[0] + 1
    if is_mirrored:
        start, end = len(stave) - end, len(stave) - start
    return f"{start + 2} / {end + 2}"


def columns_of(text: str) -> list[Span]:
    return [match.span() for match in _COLUMN.finditer(text)] or [(0, 0)]


def cells_of(text: str, columns: Sequence[Span], tokens: Sequence[Token]) -> list[Cell]:
    """A token that covers several columns spans them. One that has no text of its own follows the one before it."""
    starts = [start for start, _ in columns]
    fillers = {
        text for text, count in Counter(t.text for t in tokens if t.span is None).items() if count >= _FILLER_FROM
    }
    cells: list[Cell] = []
    waiting: list[Token] = []
    for token in tokens:
        if token.span is None:
            shown = token._replace(text="·") if token.text in fillers and token.text not in " |" else token
            (cells[-1].tokens if cells else waiting).append(shown)
            continue
        start, end = token.span
        source = text[start:end]
        if source.strip() or token.text == "▁":
            start += len(source) - len(source.lstrip())
        first = bisect_right(starts, start, 1) - 1
        last = bisect_right(starts, end - 1, first + 1) - 1
        if cells and first <= cells[-1].last:
            cells[-1] = Cell(cells[-1].first, max(last, cells[-1].last), cells[-1].tokens)
            cells[-1].tokens.append(token)
        else:
            cells.append(Cell(first, last, [*waiting, token]))
            waiting = []
    return [
        Cell(first, last, held, is_rtl(text[starts[first] : columns[last][1]]))
        for first, last, held, _ in cells or [Cell(0, 0, waiting)]
    ]


def staves(text: str, columns: Sequence[Span], rows: Sequence[Sequence[Cell]], room: int, totals: int) -> list[range]:
    """The columns of each stave. A stave is `room` pixels wide, and the first gives `totals` of them to the totals.

    The widths are estimates. If one is too low, that cell wraps its tokens.
    """
    widths = [_COLUMN_MARGIN + 1.15 * _width(text[slice(*span)]) for span in columns]
    for first, last, tokens, _ in (cell for cells in rows for cell in cells):
        share = (_COLUMN_MARGIN + sum(map(_token_width, tokens))) / (last - first + 1)
        for column in range(first, last + 1):
            widths[column] = max(widths[column], min(share, room / 2))  # a wider cell wraps its tokens
    found, start, used = [], 0, float(totals)
    for column, width in enumerate(widths):
        if used + width > room and column > start:
            found.append(range(start, column))
            start, used = column, 0.0
        used += width
    return [*found, range(start, len(columns))]


def back_width(text: str) -> int | None:
    """The width at which the detokenized text fits in two lines, or None if it must go under the tokens."""
    needed = _width.__wrapped__(text)  # whole lines are too long to remember
    return next((width for width in _BACK_WIDTHS if needed <= 2 * width), None)


def _token_width(token: Token) -> float:
    margin, scale = (_BARE_TOKEN_MARGIN, _BARE_TOKEN_SCALE) if token.status == "special" else (_TOKEN_MARGIN, 1)
    return margin + max(scale * _width(token.text), _PIXELS_A_DIGIT * len(str(token.id or 0)))


@lru_cache(maxsize=5_000)
def _width(text: str) -> float:
    return _PIXELS_A_LETTER * sum(1.7 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
