"""Draws a grid. Every keystroke draws hundreds of tokens, which is too many for a template."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup, escape

from ..results import Encoding, Token
from ..translation import translated
from .grid import USUAL_WIDTH, Grid, GridRow, PlacedToken, is_rtl, level_of
from .html import Templates, chip, prose, visible

_LONGEST_REMEMBERED = 100


def draw_grid(results: Sequence[Encoding], titles: Sequence[str], width: int = USUAL_WIDTH) -> Markup:
    """The whole grid of one line, which needs no script. Each result is a row under its title."""
    rows = [{"result": result, "title": title} for result, title in zip(results, titles, strict=True)]
    return _render("still_grid.html", grid=Grid(results[0].text, results, width), rows=rows)


def sources(grid: Grid, stave: range) -> Markup:
    """The text of one stave."""
    parts = []
    for column in stave:
        (start, end), text = grid.columns[column], grid.text_of(column, column)
        parts.append(
            f'<div class="source" dir="auto" data-span="{start} {end}" style="grid-column:'
            f'{grid.place(stave, column, column)}">{prose(text.strip()) if text.strip() else visible(text)}</div>'
        )
    return Markup("".join(parts))


def cells(grid: Grid, row: GridRow, stave: range) -> Markup:
    """A row's tokens in one stave."""
    parts, start, stop = [], stave.start, stave.stop
    for cell in row.cells:
        if cell.last >= start and cell.first < stop:
            content = "".join(
                traceable_chip(each.token) if start <= each.first and each.last < stop else _part(grid, each, stave)
                for each in cell.tokens
            )
            for each in cell.misreadings if cell.first in stave else ():
                words = f"<q>{prose(each.reads_as)}</q>" if each.reads_as else "?"
                content += f'<small class="says" title="{escape(translated(each.message))}">{words}</small>'
            direction = ' dir="rtl"' * is_rtl(grid.text_of(cell.first, cell.last))
            parts.append(
                f'<div class="cell tokens{" differs" * cell.differs}"{direction} '
                f'style="grid-column:{grid.place(stave, cell.first, cell.last)}">{content}</div>'
            )
    return one_tab_stop("".join(parts))


def one_tab_stop(chips: str) -> Markup:
    return Markup(chips.replace(' tabindex="-1"', ' tabindex="0"', 1))


def traceable_chip(token: Token, attributes: str = "") -> str:
    return (_chip if len(token.text) <= _LONGEST_REMEMBERED else _chip.__wrapped__)(token, attributes)


def _part(grid: Grid, placed: PlacedToken, stave: range) -> str:
    """A token that covers several staves is in each. If it is spelled as its text, later staves show their share."""
    token, first, last, _ = placed
    if last < stave.start or first >= stave.stop:
        return ""
    if first in stave:
        return traceable_chip(token, ' data-part="first"')
    if token.span and token.text == grid.text[slice(*token.span)]:
        start, end = grid.columns[stave[0]][0], min(token.span[1], grid.columns[stave[-1]][1])
        token = token._replace(text=grid.text[start:end], span=(start, end))
    return traceable_chip(token, ' data-part="later"')


@lru_cache(maxsize=10_000)
def _chip(token: Token, attributes: str) -> str:
    source = f' data-span="{token.span[0]} {token.span[1]}"' if token.span else ""
    if token.origin == "deleted":
        return f"<del{source}>{visible(token.text)}</del>"
    shown = token._replace(text="·") if token.origin == "blank" else token
    return chip(shown, f'{source}{attributes} tabindex="-1"')


GRID_HELPERS = {"sources": sources, "cells": cells, "level_of": level_of}
_render = Templates(helpers=GRID_HELPERS).render
