"""The reader's language. It belongs to one request or command, so two visitors never mix."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from .messages import ENGLISH, rendered

LANGUAGES = {"en": "English", "zh": "中文"}
CATALOGS = Path(__file__).with_name("locale")

_reader: ContextVar[NullTranslations] = ContextVar("reader", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _reader.set(_catalog(language))
    try:
        yield
    finally:
        _reader.reset(before)


def catalog() -> NullTranslations:
    return _reader.get()


def translated(text: str) -> str:
    """A message in the reader's language. Other text stays as it is."""
    return rendered(text, _reader.get())


@cache
def _catalog(language: str) -> NullTranslations:
    """Compiled when it is first used, so that no binary file can fall behind its source."""
    if language == "en":
        return ENGLISH
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with (CATALOGS / f"{language}.po").open("rb") as file:
        write_mo(compiled := io.BytesIO(), read_po(file))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))
