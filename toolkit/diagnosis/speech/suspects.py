"""The stretches of a line that a voice may say wrongly, each with what a person would say. No voice is asked here."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from ...results import Span
from ..fixes import abbreviations, doubts
from ..fixes.doubts import Form
from ..fixes.english_abbreviations import AFTER_A_NAME, NEVER_LAST, TITLES, senses
from ..fixes.line_facts import ENGLISH_GRAMMAR
from ..fixes.number_readings import Readings
from ..fixes.numbers import words
from ..fixes.numbers.judging import numerals_in

MARKUP, ABBREVIATION, SYMBOL, SCRIPT, SPELLED = "markup", "abbreviation", "symbol", "script", "spelled"

_MARKUP = regex.compile(
    r"(?<![\w*_~`])(?P<mark>\*{1,3}|_{1,3}|~~|`)(?P<text>[^\s*_~`](?:[^*_~`]{0,200}[^\s*_~`])?)(?P=mark)(?![\w*_~`])"
    r"|\[(?P<text>[^\[\]]{1,200})\]\([^\s()]{1,500}\)|^(?:#{1,6}|[*•>]) (?P<text>\w+)"
)
# People also say & + = @ % and the signs of money, measure and arithmetic, so those are left out.
_SYMBOL = regex.compile(r"[[\p{So}*#_|\\^~•←-⇿]--[°©®™℃℉№]][\p{So}*#_|\\^~\u200d\ufe0f\p{Sk}]*", regex.V1)
_SLASH = regex.compile(r"\b(?P<first>\p{L}{2,})/(?P<second>\p{L}{2,})\b(?!/)")
_NO_VOWEL = regex.compile(r"(?<![\w'’./-])[B-DF-HJ-NP-TV-XZb-df-hj-np-tv-xz][b-df-hj-np-tv-xz]+(?![\w'’/-])")
_SPELLED_BY_PEOPLE = regex.compile(r"(?i)pm|tv|pc|cd|dj|dvd|pdf|www|sms|gps|mph|rpm|html|https?|h?m+h?m*|sh+|ps+t")
_SHORT_WORD = regex.compile(r"(?<![\w'’./-])(?:w/o?(?!\S)|(?i:e\.g|i\.e)\.?|[A-Za-z]{2,6}(?![\w'’/-])\.?)")
_INITIAL = regex.compile(r"(?<![\w'’.])\p{Lu}\.(?= \p{Lu})")
_ROMAN = regex.compile(r"\b(?P<word>[A-Za-z]+) (?P<numeral>(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3}))(?![\w'’-])")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50}
_NUMBERED_THINGS = frozenset(
    "act article book bowl chapter class episode level part phase section stage title type volume war".split()  # noqa: SIM905
)
_WORD_BEFORE, _WORD_AFTER = regex.compile(r"(?r)(\S+) \Z"), regex.compile(r"[ ,]*(\w*)")
_SCHEME = regex.compile(r"(?i)^https?://")
_ADDRESS_MARKS = {".": "dot", "/": "slash", "@": "at", "-": "dash", "_": "underscore", ":": "colon", "+": "plus"}
_ADDRESS_PART = regex.compile(r"[^\W_]+|.")
_DAY_PERIOD = regex.compile(r"\b[ap] m$")
_SCRIPTS = {"Jpan": ("Han", "Hiragana", "Katakana"), "Kore": ("Hangul",), "Hans": ("Han",), "Hant": ("Han",)}
_HAN_OR_KANA = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+")

# A transcript may hold these readings, but a person who reads aloud does not choose them.
_UNUSUAL = {("date", "cardinal"), ("day-first", "cardinal"), ("price-with-cents", "cardinal")}
# Where one of these has a single form, nothing else can be meant.
_PLAIN_SHAPES = ("time", "decade", "numeric-date", "percent")


class Suspect(NamedTuple):
    span: Span
    kind: str  # a key of doubts.KINDS, or one of the names above
    forms: tuple[Form, ...] = ()
    is_sure: bool = False  # the first form is the only one
    goes_on: bool = False  # the sentence does, so a dot in the stretch does not end it


def suspects_in(line: str, tag: str) -> list[Suspect]:
    """In the order of the line. Where two overlap, the one that was found first wins."""
    is_english = words.language_of(tag) == "en"
    english = (*_addresses(line), *_numbers(line, tag), *_romans(line, tag), *_listed(line)) if is_english else ()
    found: list[Suspect] = []
    taken: set[int] = set()
    for suspect in (*_markup(line), *english, *_dotted(line), *_by_name(line, tag, is_english)):
        if taken.isdisjoint(places := range(*suspect.span)):
            taken.update(places)
            found.append(suspect)
    return sorted(found)


def _markup(line: str) -> Iterator[Suspect]:
    for match in _MARKUP.finditer(line):
        yield Suspect(match.span(), MARKUP, (Form(MARKUP, match["text"]),), is_sure=not line.startswith("> "))


def _addresses(line: str) -> Iterator[Suspect]:
    for match in abbreviations.ADDRESS.finditer(line) if "." in line[:-1] else ():
        parts = [
            _ADDRESS_MARKS.get(part, part) for part in _ADDRESS_PART.findall(_SCHEME.sub("", match[0]).rstrip("/"))
        ]
        spoken = (Form("spoken", " ".join(parts)),) if all(map(str.isalnum, parts)) else ()
        yield Suspect(match.span(), doubts.ADDRESS, spoken)


def _numbers(line: str, tag: str) -> Iterator[Suspect]:
    for numeral in numerals_in(line, tag):
        end, kind = numeral.start + len(numeral.text), numeral.kind
        forms = tuple(
            Form(style, _DAY_PERIOD.sub(lambda period: period[0].upper(), text))  # A small `a` is read as the article.
            for style, text in Readings(numeral).forms.items()
            if (kind, style) not in _UNUSUAL
        )
        if forms and numeral.text.count(".") < 2 + (kind in ("time", "numeric-date")):  # 1.2.3 is read with its dots
            is_plain = kind in _PLAIN_SHAPES and len({form.text for form in forms}) == 1
            yield _with_its_full_stop(line, Suspect((numeral.start, end), kind, forms, numeral.is_sure or is_plain))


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


def _listed(line: str) -> Iterator[Suspect]:
    for match in _SHORT_WORD.finditer(line):
        if not (meant := senses(match[0])):
            continue
        key, (before, after) = match[0].lower().removesuffix("."), _neighbours(line, match.span())
        is_before_a_name = key in TITLES and match[0].istitle() and after[:1].isupper()
        is_after_a_name = before[:1].isalnum() and not before.islower() and before.lower() not in ENGLISH_GRAMMAR
        if is_before_a_name and not (is_after_a_name and key in AFTER_A_NAME and before[-1].isalnum()):
            forms = (Form(TITLES[key], TITLES[key]),)
            yield Suspect(match.span(), ABBREVIATION, forms, after.lower() not in ENGLISH_GRAMMAR, goes_on=True)
        elif key not in TITLES or not match[0].islower() or before[-1:].isdecimal():  # as in “ask a rep.”
            if key in AFTER_A_NAME and is_after_a_name and not after[:1].isupper():
                meant = [AFTER_A_NAME[key]]
            forms = tuple(Form(each, each) for each in meant)
            # At the end of a sentence, `apt.` and `fig.` may be whole words.
            if (goes_on := _goes_on(after) or key in NEVER_LAST) or senses(key) or match[0].istitle():
                is_sure = len(forms) == 1 and bool(goes_on or senses(key))
                yield _with_its_full_stop(line, Suspect(match.span(), ABBREVIATION, forms, is_sure, goes_on))


def _dotted(line: str) -> Iterator[Suspect]:
    """Any abbreviation inside a sentence, in any language. Its words are not known."""
    if "." not in line[:-1]:
        return
    for span in (*abbreviations.find_dotted(line), *(match.span() for match in _INITIAL.finditer(line))):
        source, (before, after) = line[slice(*span)], _neighbours(line, span)
        is_initial = len(source) == 2 and not before.islower() and after.lower() not in ENGLISH_GRAMMAR
        is_title = source.istitle() and source.count(".") == 1 and len(source) > 2
        if source.endswith(".") and after and (_goes_on(after) or is_initial or is_title or " " in source):
            written = Form(abbreviations.AS_WRITTEN, abbreviations.without_dots(source))
            yield Suspect(span, ABBREVIATION, (written,), goes_on=True)


def _by_name(line: str, tag: str, is_english: bool) -> Iterator[Suspect]:
    for match in _SYMBOL.finditer(line):
        if match[0] != "#" or line[match.start() - 1 : match.end() + 1].strip(" .,") != "#":  # Press # to go on.
            yield Suspect(match.span(), SYMBOL)
    for match in _SLASH.finditer(line) if is_english and "/" in line else ():
        joint = " " if match["second"] == "or" else " or "
        yield Suspect(match.span(), SYMBOL, (Form("or", match["first"] + joint + match["second"]),))
    for match in _NO_VOWEL.finditer(line):
        if not _SPELLED_BY_PEOPLE.fullmatch(match[0]):
            yield Suspect(match.span(), SPELLED)
    if not line.isascii():
        yield from (Suspect(match.span(), SCRIPT) for match in _HAN_OR_KANA.finditer(line))
        yield from (Suspect(match.span(), SCRIPT) for match in _other_script(tag).finditer(line))


@cache
def _other_script(tag: str) -> regex.Pattern[str]:
    """Words of two letters or more, since a single letter such as π is meant to be named."""
    from babel.core import get_global

    likely = get_global("likely_subtags").get(words.language_of(tag), "").split("_")
    own = "".join(rf"\p{{{name}}}" for script in likely[1:2] for name in _SCRIPTS.get(script, (script,)))
    return regex.compile(rf"(?:[\p{{L}}--[{own}\p{{Common}}]]\p{{M}}*){{2,}}" if own else "(?!)", regex.V1)


def _neighbours(line: str, span: Span) -> tuple[str, str]:
    before, after = _WORD_BEFORE.search(line, max(0, span[0] - 40), span[0]), _WORD_AFTER.match(line, span[1])
    return before[1] if before else "", after[1] if after else ""


def _goes_on(after: str) -> bool:
    return after[:1].islower() or after[:1].isdecimal()


def _with_its_full_stop(line: str, suspect: Suspect) -> Suspect:
    """The dot of `etc.` may also end the sentence. It stays at the line's end. Before a capital it is in doubt."""
    end = suspect.span[1]
    after = _neighbours(line, suspect.span)[1]
    if line[end - 1] != "." or suspect.goes_on or _goes_on(after) or line[end : end + 1] in (*",;:?!.",):
        return suspect
    kept = tuple(form._replace(text=form.text + ".") for form in suspect.forms)
    return suspect._replace(forms=(*suspect.forms, *kept), is_sure=False) if after else suspect._replace(forms=kept)
