"""Sets tokens in columns under the text that they came from, and wraps a long line.

All rows wrap at the same columns, as the parts of sheet music do. Each wrapped stretch is called a stave.
"""

import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import regex

from ..results import Encoding, Misreading, Span, Token

# A Han character, or a word with its marks. The spaces after it belong to it.
# A long run without spaces, as in Thai, is cut so that the line can wrap.
_COLUMN = regex.compile(r"\s*(?:\p{Han}\p{M}*|(?:[^\s\p{Han}]\p{M}*){1,24})\s*|\s+")

# These sizes are in pixels, and follow results.css.
USUAL_WIDTH, _PHONE_WIDTH = 1_200, 700
_TITLE_WIDTH, _LABEL_WIDTH, _COUNTS_WIDTH = 250, 176, 104
_BACK_WIDTHS = (147, 260)  # There are only two, so that the columns do not move with every key.
_PIXELS_A_LETTER, _PIXELS_A_DIGIT, _TOKEN_MARGIN, _COLUMN_MARGIN = 8.6, 7.3, 10, 10
_BARE_TOKEN_MARGIN, _BARE_TOKEN_SCALE = 4, 12 / 14  # A special token has no box, and a smaller font.


class PlacedToken(NamedTuple):
    token: Token
    first: int  # columns
    last: int
    word: Span | None  # the text that it encodes, without the spaces around it


@dataclass(slots=True)
class Cell:
    """Tokens that share columns."""

    first: int
    last: int
    tokens: list[PlacedToken]
    differs: bool = False  # The text is split in another way than in most rows.
    misreadings: tuple[Misreading, ...] = ()


class GridRow(NamedTuple):
    cells: list[Cell]
    tokens: int  # without blanks
    blanks: int
    unknown: int  # tokens
    deleted: int  # characters


class Grid:
    """One line under several schemes, for a page that is `width` pixels wide. A row that cannot run has no result."""

    def __init__(
        self, text: str, results: Sequence[Encoding | None], width: int = USUAL_WIDTH, shows_blanks: bool = False
    ) -> None:
        self.text, self.columns, self.is_mirrored = text, columns_of(text), is_rtl(text)
        self.rows = [self._row(result, shows_blanks) for result in results]
        self._mark_differences()
        self.is_alone = len(results) == 1  # Its title then stands above the line, which gets the whole width.
        widths = self._widths(most=width / (2 if self.is_alone else 3) if width > _PHONE_WIDTH else width)
        if self.is_alone or width <= _PHONE_WIDTH:
            self.staves, self.back_width = self._wrap(widths, width, 0), 0
            return
        spare = width - _TITLE_WIDTH - _COUNTS_WIDTH - sum(widths)
        self.staves = self._wrap(widths, width - _LABEL_WIDTH, _COUNTS_WIDTH)
        # The detokenized text stands beside the tokens if it fits there in two lines, and else after the last stave.
        self.back_width = next((each for each in _BACK_WIDTHS if _width.__wrapped__(text) / 2 <= each <= spare), 0)

    @property
    def marks(self) -> set[str]:
        """What the legend has to explain."""
        cells = [cell for row in self.rows for cell in row.cells]
        lost = {_loss(each.token) for cell in cells for each in cell.tokens if each.token.status == "oov"}
        return lost | {"differs" for cell in cells if cell.differs}

    def staves_within(self, characters: int) -> list[range]:
        return [stave for stave in self.staves if self.columns[stave[0]][0] < characters]

    def place(self, stave: range, first: int, last: int) -> str:
        """The CSS `grid-column` of these columns of the text. The row's title comes before them."""
        start, end = max(first, stave[0]) - stave[0], min(last, stave[-1]) - stave[0] + 1
        if self.is_mirrored:
            start, end = len(stave) - end, len(stave) - start
        return f"{start + 2}/{end + 2}"

    def text_of(self, first: int, last: int) -> str:
        return self.text[self.columns[first][0] : self.columns[last][1]]

    def _row(self, result: Encoding | None, shows_blanks: bool) -> GridRow:
        if result is None:
            return GridRow([], 0, 0, 0, 0)
        counted = [token for token in result.tokens if token.origin != "blank"]
        deleted = _deleted(result)
        cells = _cells(self._placed(_merged(result.tokens if shows_blanks else counted, deleted)))
        for each in result.misreadings or ():
            cell = next((cell for cell in cells if self.columns[cell.last][1] > each.span[0]), cells[-1])
            cell.misreadings += (each,)
        return GridRow(
            cells=cells,
            tokens=len(counted),
            blanks=len(result.tokens) - len(counted),
            unknown=sum(token.status == "oov" for token in counted),
            deleted=sum(len(token.text) for token in deleted),
        )

    def _placed(self, tokens: Sequence[Token]) -> Iterator[PlacedToken]:
        """A token that has no text of its own follows the one before it. A space that opens a word goes with it."""
        starts, last = [start for start, _ in self.columns], 0
        for token in tokens:
            first, word = last, None
            if token.span:
                start, end = token.span
                source = self.text[start:end]
                if bare := source.strip():
                    start = end - len(source.lstrip())
                    word = (start, start + len(bare)) if token.origin != "deleted" else None
                elif token.text == "▁":
                    start = end
                first = bisect_right(starts, start, 1) - 1
                last = bisect_right(starts, end - 1, first + 1) - 1
            yield PlacedToken(token, first, last, word)

    def _mark_differences(self) -> None:
        """Splits are compared by their spans, so the rows need neither one vocab nor ids. The commonest is unmarked."""
        by_column: list[list[tuple[Cell, tuple[Span, ...]]]] = [[] for _ in self.columns]
        for cell in (cell for row in self.rows for cell in row.cells):
            if split := tuple([each.word for each in cell.tokens if each.word]):
                for column in range(cell.first, cell.last + 1):
                    by_column[column].append((cell, split))
        for rivals in filter(None, by_column):
            ((usual, _),) = Counter(split for _, split in rivals).most_common(1)
            for cell, split in rivals:
                cell.differs |= split != usual

    def _widths(self, most: float) -> list[float]:
        """These are estimates. If one is too low, or a cell would be wider than `most`, that cell wraps its tokens."""
        widths = [_COLUMN_MARGIN + 1.15 * _width(self.text[start:end].strip()) for start, end in self.columns]
        for cell in (cell for row in self.rows for cell in row.cells):
            needed = _COLUMN_MARGIN + sum(_token_width(each.token) for each in cell.tokens)
            for column in range(cell.first, cell.last + 1):
                widths[column] = max(widths[column], min(needed / (cell.last - cell.first + 1), most))
        return widths

    def _wrap(self, widths: Sequence[float], room: int, counts: int) -> list[range]:
        """The first stave gives some room to the counts. A stave ends between cells, if that leaves it half full."""
        inside = {column for row in self.rows for cell in row.cells for column in range(cell.first + 1, cell.last + 1)}
        found, start, used = [], 0, float(counts)
        for column, width in enumerate(widths):
            if used + width > room and column > start:
                ends = range(column, (start + column) // 2, -1)
                end = next((end for end in ends if end not in inside), column)
                end = end if sum(widths[end : column + 1]) <= room else column
                found.append(range(start, end))
                start, used = end, sum(widths[end:column])
            used += width
        return [*found, range(start, len(widths))]


def level_of(result: Encoding | None) -> str:
    """Good only if the toolkit loads the files, there is a text, and nothing of it is lost or misread."""
    if result is None or (result.approximate and result.outcome == "ok"):
        return "info"
    if result.outcome in ("dropped", "error") or (result.load and result.load.verdict == "fails"):
        return "bad"
    is_changed = result.misreadings or any(note.kind == "removed" for note in result.notes)
    if not result.rests_on.is_sound or result.outcome != "ok" or is_changed:
        return "warn"
    return "good" if result.text.strip() else "info"


def is_rtl(text: str) -> bool:
    """Whether all its letters run from right to left. A text that mixes directions stays in the order of speech."""
    classes = set() if text.isascii() else {*map(unicodedata.bidirectional, text)}
    return "L" not in classes and not classes.isdisjoint({"R", "AL"})


def columns_of(text: str) -> list[Span]:
    return [match.span() for match in _COLUMN.finditer(text)] or [(0, 0)]


def _deleted(result: Encoding) -> list[Token]:
    """The text that gives no token, word by word, in a form that can stand among the tokens."""
    spans = [*result.deleted, *(note.span for note in result.notes if note.kind == "removed")]
    if not spans:
        return []
    gone = {at for span in spans for at in range(*span)}
    gone -= {at for token in result.tokens if token.status == "oov" and token.span for at in range(*token.span)}
    rest = "".join(char if at in gone else " " for at, char in enumerate(result.text))
    words = ((start, start + len(rest[start:end].rstrip())) for start, end in columns_of(rest))
    trimmed = ((end - len(rest[start:end].lstrip()), end) for start, end in words)
    return [Token(rest[start:end], None, (start, end), "oov", "deleted") for start, end in trimmed if start < end]


def _merged(tokens: Sequence[Token], deleted: Sequence[Token]) -> list[Token]:
    """Both keep their order. Deleted text comes before the first token that starts after it."""
    merged, waiting = [], [*reversed(deleted)]
    for token in tokens:
        while waiting and token.span and (waiting[-1].span or token.span)[0] < token.span[0]:
            merged.append(waiting.pop())
        merged.append(token)
    return [*merged, *reversed(waiting)]


def _cells(tokens: Iterable[PlacedToken]) -> list[Cell]:
    """Tokens keep their order, so one that reaches back into earlier columns joins their cells."""
    cells: list[Cell] = []
    for placed in tokens:
        if cells and cells[-1].first <= placed.first <= placed.last <= cells[-1].last:
            cells[-1].tokens.append(placed)
            continue
        cell = Cell(placed.first, placed.last, [placed])
        while cells and cell.first <= cells[-1].last:
            later, cell = cell, cells.pop()
            cell.first, cell.last = min(cell.first, later.first), max(cell.last, later.last)
            cell.tokens += later.tokens
        cells.append(cell)
    return cells


def _loss(token: Token) -> str:
    return "deleted" if token.origin == "deleted" else "no-id" if token.id is None else "stand-in"


@lru_cache(maxsize=5_000)
def _token_width(token: Token) -> float:
    margin, scale = (_BARE_TOKEN_MARGIN, _BARE_TOKEN_SCALE) if token.status == "special" else (_TOKEN_MARGIN, 1)
    id = f"id {token.id}" if token.status == "oov" and token.id is not None else str(token.id or 0)
    return margin + max(scale * _width(token.text), _PIXELS_A_DIGIT * len(id), 10)


@lru_cache(maxsize=5_000)
def _width(text: str) -> float:
    return _PIXELS_A_LETTER * sum(1.7 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
