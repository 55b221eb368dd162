"""The numbers of an English line, with the forms that a person who reads aloud would choose."""

from collections.abc import Iterator

import regex

from ..fixes import doubts
from ..fixes.doubts import Form
from ..fixes.line_facts import ENGLISH_GRAMMAR
from ..fixes.numbers import words
from ..fixes.numbers.forms import spoken_forms
from ..fixes.numbers.judging import numerals_in
from ..fixes.numbers.numerals import plain
from ..fixes.numbers.shapes import FRACTION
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
_DOT_IN_A_SENTENCE = regex.compile(r"\.(?=,| \p{Ll})")
_MAY_BE_ANOTHER_KIND = regex.compile(r"\dm$| - ")  # Millions and minus. A choice for measures or ranges must skip them.
_USUAL_DENOMINATORS = (*range(2, 11), 12, 16, 32, 64, 100)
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
        text, kind, start = numeral.text, numeral.kind, numeral.start
        has_dots_of_its_own = text.count(".") > 1 and kind not in ("time", "numeric-date")  # 1.2.3
        if has_dots_of_its_own or _SAID_AS_WRITTEN.fullmatch(text) or text.startswith("no."):
            continue
        if kind == "unread" and (fraction := FRACTION.match(text)) and text[fraction.end() :].startswith(" "):
            text, kind = fraction[0], "fraction"  # 1 1/2 tsp
        end, forms = start + len(text), _forms(text, kind, tag)
        if forms:
            end += kind.startswith("measure") and bool(_DOT_IN_A_SENTENCE.match(line, end))
            is_plain = kind in _PLAIN_SHAPES and len({form.text for form in forms}) == 1
            kind = SYMBOL if _MAY_BE_ANOTHER_KIND.search(text) else kind
            yield with_its_full_stop(line, Suspect((start, end), kind, forms, numeral.is_sure or is_plain))
        elif text.count("/") == 1 and " " not in text:
            yield Suspect((start, end), SYMBOL, _around_a_slash(text, tag))
        elif regex.search(r"\p{Sc}\d", text):  # No person says the sign first.
            yield Suspect((start, end), SYMBOL)


def _forms(text: str, kind: str, tag: str) -> tuple[Form, ...]:
    parts = FRACTION.fullmatch(text) if kind == "fraction" else None
    is_no_fraction = parts and parts["above"] and not int(parts["above"]) < int(parts["below"]) in _USUAL_DENOMINATORS
    return tuple(
        Form(style, _DAY_PERIOD.sub(lambda period: period[0].upper(), said))  # A small `a` is read as the article.
        for style, said in spoken_forms(plain(text), kind, tag)
        if (kind, style) not in _UNUSUAL and not (is_no_fraction and "fraction" in style)  # 24/7 and 9/11
    )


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
