"""The shapes of numerals that are more than one amount."""

import regex

from .numerals import DAY_PERIOD
from .words import language_of

ENGLISH_ORDINAL = regex.compile(r"(?i)(?P<number>\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?P<ending>st|nd|rd|th)")
# The endings of 1er, 2e, 3ème, 1º, 2ª, 5वीं and 5-й.
OTHER_ORDINAL = regex.compile(
    r"(?i)(?P<number>\d{1,3})(?:\.?[ºª]|e|[eè]re?|[eè]me|nde?|s?te|de|व\p{M}+|-\p{Cyrillic}+)"
)
DECADE = regex.compile(r"(?i)['’]?(?P<number>(?:1\d|20)?\d0)['’]?s")
TIME = regex.compile(
    rf"(?P<hour>[01]?\d|2[0-4])(?:(?:[:h]|\.(?=\d\d\s?{DAY_PERIOD}))(?P<minute>[0-5]\d)|(?=\s?{DAY_PERIOD}))"
    rf"\s?(?P<period>{DAY_PERIOD})?"
)
NUMERIC_DATE = regex.compile(
    r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>(?:[12]\d)?\d\d)"
    r"|(?P<year>[12]\d{3})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)"
)
TELEPHONE = regex.compile(r"\d{3}-\d{4}|\+?\d+(?:[-.]\d+){2,}|0\d+(?:-\d+)?|\+\d{7,}|\d{16,}")
RANGE = regex.compile(r"(?P<first>\p{Sc}?\d[\d.,]*%?) ?[\p{Pd}~〜] ?(?P<second>\p{Sc}?\d[^\p{Pd}]*)")
FRACTION = regex.compile(
    r"(?:(?P<whole>\d{1,3})\s)?(?P<above>[1-9]\d?)[/⁄](?P<below>[2-9]|[1-9]\d{1,2})|\d{0,3}\s?[¼-¾⅐-⅞]"
)
NUMBERED = regex.compile(r"(?i)(?:no\.|nr\.|[#№]) ?(?P<number>\d{1,12})")
HEIGHT = regex.compile(r"(?P<feet>\d)['’′](?P<inches>\d|1[01])[\"”″]?")
SUFFIXED = regex.compile(r"(?P<number>\d[\d.,]*)['’](?P<ending>\p{L}+)")  # Turkish 1999'da
NAME = regex.compile(r"(?=.*\p{L})(?:[\p{L}\p{M}]++|\d{1,9}+(?!\d)|-)++")


def kind_of_shape(text: str, tag: str) -> str:
    is_english = language_of(tag) == "en"
    if suffixed := not is_english and SUFFIXED.fullmatch(text):
        return "year" if regex.fullmatch(r"1\d{3}|20\d\d", suffixed["number"]) else "number"
    if not is_english and OTHER_ORDINAL.fullmatch(text):
        return "ordinal"
    shapes = {
        "time": TIME,
        "numeric-date": NUMERIC_DATE,
        "code": TELEPHONE,
        "fraction": FRACTION,
        "range": RANGE,
        "numbered": NUMBERED,
        "feet": HEIGHT,
        "name": NAME,
    }
    return next((kind for kind, shape in shapes.items() if shape.fullmatch(text)), "unread")
