"""The numbers of an English line, with the forms that a person who reads aloud would choose."""

from collections.abc import Iterator

import regex

from ..fixes import doubts
from ..fixes.doubts import Form
from ..fixes.line_facts import ENGLISH_GRAMMAR
from ..fixes.number_readings import Readings
from ..fixes.numbers import words
from ..fixes.numbers.forms import spoken_forms
from ..fixes.numbers.judging import numerals_in
from .suspect import SYMBOL, Suspect, with_its_full_stop

_ROMAN = regex.compile(r"\b(?P<word>[A-Za-z]+) (?P<numeral>(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3}))(?![\w'’-])")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50}
_NUMBERED_THINGS = frozenset(
    "act article book bowl chapter class episode level part phase section stage title type volume war".split()  # noqa: SIM905
)
_DAY_PERIOD = regex.compile(r"\b[ap] m$")
# Digits in groups, or after a word that makes them a code.
_CODE = regex.compile(
    r"(?:\+\d{1,3}(?:[ -]\(?\d{1,5}\)?){2,5}|\(\d{3}\) ?\d{3}-\d{4}"
    r"|(?<=\b(?i:code|zip|pin|dial|call|ending(?: in)?|extension|ext\.|id|passcode)(?: is|:)? )\d{3,}(?: \d{3,})*)"
    r"(?![\w/-]|[.,]\d)"
)
_SAID_AS_WRITTEN = regex.compile(r"[\d,]+ ?(?:°[CF]|[A-Z]{2,3}|mph|rpm)")  # People also say “two G B”.
_COMPARED = regex.compile(r"(?<!\S)[<>≤≥](?=\d)")
_COMPARISONS = {"<": "less than ", ">": "more than ", "≤": "at most ", "≥": "at least "}

# A transcript may hold these readings, but a person who reads aloud does not choose them.
_UNUSUAL = {("date", "cardinal"), ("day-first", "cardinal"), ("price-with-cents", "cardinal"), ("range", "bare")}
# Where one of these has a single form, nothing else can be meant.
_PLAIN_SHAPES = ("time", "decade", "numeric-date", "percent")


def number_suspects(line: str, tag: str) -> Iterator[Suspect]:
    if any(map(str.isnumeric, line)):
        yield from _codes(line, tag)
        yield from (Suspect(m.span(), SYMBOL, (Form("words", _COMPARISONS[m[0]]),)) for m in _COMPARED.finditer(line))
        yield from _numerals(line, tag)
    yield from _romans(line, tag)


def _codes(line: str, tag: str) -> Iterator[Suspect]:
    for match in _CODE.finditer(line):
        forms = spoken_forms(regex.sub(r"[ ()-]", "", match[0]), "code", tag)
        yield Suspect(match.span(), "code", tuple(Form(*form) for form in forms if not form[0].startswith("cardinal")))


def _numerals(line: str, tag: str) -> Iterator[Suspect]:
    for numeral in numerals_in(line, tag):
        text, kind, span = numeral.text, numeral.kind, (numeral.start, numeral.start + len(numeral.text))
        has_dots_of_its_own = text.count(".") > 1 and kind not in ("time", "numeric-date")  # 1.2.3
        if has_dots_of_its_own or _SAID_AS_WRITTEN.fullmatch(text):
            continue
        forms = tuple(
            Form(style, _DAY_PERIOD.sub(lambda period: period[0].upper(), said))  # A small `a` is read as the article.
            for style, said in Readings(numeral).forms.items()
            if (kind, style) not in _UNUSUAL
        )
        if forms:
            is_plain = kind in _PLAIN_SHAPES and len({form.text for form in forms}) == 1
            yield with_its_full_stop(line, Suspect(span, kind, forms, numeral.is_sure or is_plain))
        elif text.count("/") == 1:
            yield Suspect(span, SYMBOL, _around_a_slash(text, tag))
        elif regex.match(r"\p{Sc}", text):  # No person says the sign first.
            yield Suspect(span, SYMBOL)


def _around_a_slash(text: str, tag: str) -> tuple[Form, ...]:
    """`$8/month`, `4.5/5` and `120/80`."""
    left, right = (next(spoken_forms(part, "number", tag), ("", part))[1] for part in text.split("/"))
    joints = (" per ", " a ") if text[-1].isalpha() else (" out of ", " over ", " ")
    return tuple(Form(joint.strip(), left + joint + right) for joint in joints)


def _romans(line: str, tag: str) -> Iterator[Suspect]:
    for match in _ROMAN.finditer(line, overlapped=True):
        word, numeral = match["word"], match["numeral"]
        is_numbered = word.lower() in _NUMBERED_THINGS and (len(numeral) > 1 or word.istitle())
        is_named = word.istitle() and word.lower() not in ENGLISH_GRAMMAR and len(numeral) > 1 and "L" not in numeral
        if numeral and (is_numbered or is_named):
            values = [*map(_ROMAN_VALUES.__getitem__, numeral), 0]
            value = sum(own if own >= values[at + 1] else -own for at, own in enumerate(values[:-1]))
            cardinal = Form("cardinal", words.cardinal(value, tag))
            ordinal = Form("the-ordinal", f"the {words.forms(value, tag, 'ordinal')['ordinal']}")
            forms = (cardinal,) if is_numbered else (ordinal, cardinal)
            yield Suspect(match.span("numeral"), doubts.ROMAN, forms, is_numbered and len(numeral) > 1)
