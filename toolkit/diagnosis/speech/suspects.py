"""The stretches of a line that a voice may say wrongly, each with what a person would say. No voice is asked here."""

from collections.abc import Iterator
from functools import cache

import regex

from ..fixes import abbreviations, doubts
from ..fixes.doubts import Form
from ..fixes.english_abbreviations import AFTER_A_NAME, NEVER_LAST, TITLES, senses
from ..fixes.line_facts import ENGLISH_GRAMMAR
from ..fixes.numbers import words
from .numbers import number_suspects
from .suspect import ABBREVIATION, MARKUP, SCRIPT, SPELLED, SYMBOL, Suspect, continues, neighbours, with_its_full_stop

_MARKUP = regex.compile(
    r"(?<![\w*_~`])(?P<mark>\*{1,3}|_{1,3}|~~|`)(?P<text>[^\s*_~`](?:[^*_~`]{0,200}[^\s*_~`])?)(?P=mark)(?![\w*_~`])"
    r"|\[(?P<text>[^\[\]]{1,200})\]\([^\s()]{1,500}\)|^(?:#{1,6}|[*•>]) (?P<text>\w+)"
)
# Struck-out text, a name such as __init__, a dial code such as *67*, “# of items”, and a comparison.
_MAY_MEAN_MORE = regex.compile(r"[~_>]|\*\d|# [^\p{Lu}]")
# People also say & + = @ % and the signs of money, measure and arithmetic, so those are left out.
_SYMBOL = regex.compile(r"[[\p{So}*#_|\\^~•←-⇿]--[°©®℃℉№]][\p{So}*#_|\\^~\u200d\ufe0f\p{Sk}]*", regex.V1)
_SLASH = regex.compile(r"\b(?P<first>\p{L}{2,})/(?P<second>\p{L}{2,})\b(?!/)")
_NO_VOWEL = regex.compile(r"(?<![\w'’./-])[B-DF-HJ-NP-TV-XZb-df-hj-np-tv-xz][b-df-hj-np-tv-xz]+(?![\w'’/-])")
_SPELLED_BY_PEOPLE = regex.compile(r"(?i)pm|tv|pc|cd|dj|dvd|pdf|www|sms|gps|mph|rpm|html|https?")
_SHORT_WORD = regex.compile(r"(?<![\w'’./-])(?:w/o?(?!\S)|(?i:e\.g|i\.e)\.?|[A-Za-z]{2,6}(?![\w'’/-])\.?)")
_INITIAL = regex.compile(r"(?<![\w'’.])\p{Lu}\.(?= \p{Lu})")
_SCHEME = regex.compile(r"(?i)^https?://")
_ADDRESS_MARKS = {".": "dot", "/": "slash", "@": "at", "-": "dash", "_": "underscore", ":": "colon", "+": "plus"}
_ADDRESS_PART = regex.compile(r"[^\W_]+|.")
_SCRIPTS = {"Jpan": ("Han", "Hiragana", "Katakana"), "Kore": ("Hangul",), "Hans": ("Han",), "Hant": ("Han",)}
_HAN_OR_KANA = regex.compile(r"\p{Han}+|[\p{Hiragana}\p{Katakana}ー]+")
_DAYS = regex.compile(r"\b(?P<first>[A-Z][a-z]{2,4})[-–](?P<last>[A-Z][a-z]{2,4})\b")
_SHOUTED = regex.compile(r"(?<=\b[A-Z]{4,} )[A-Z]{2,3}\b|\b[A-Z]{2,3}(?= [A-Z]{4,}\b)")
_ACCENTED = regex.compile(r"\b(?=\w*[\p{Latin}--\p{ASCII}])\p{Latin}{4,}\b", regex.V1)


def suspects_in(line: str, tag: str) -> list[Suspect]:
    """In the order of the line. Where two overlap, the one that was found first wins."""
    is_english = words.language_of(tag) == "en"
    english = (*_addresses(line), *number_suspects(line, tag), *_days(line), *_listed(line)) if is_english else ()
    found: list[Suspect] = []
    taken: set[int] = set()
    for suspect in (*_markup(line), *english, *_dotted(line), *_by_name(line, tag, is_english)):
        if taken.isdisjoint(places := range(*suspect.span)):
            taken.update(places)
            found.append(suspect)
    return sorted(found)


def _markup(line: str) -> Iterator[Suspect]:
    for match in _MARKUP.finditer(line):
        yield Suspect(match.span(), MARKUP, (Form(MARKUP, match["text"]),), not _MAY_MEAN_MORE.match(match[0]))


def _addresses(line: str) -> Iterator[Suspect]:
    for match in abbreviations.ADDRESS.finditer(line) if "." in line[:-1] else ():
        parts = [
            _ADDRESS_MARKS.get(part, part) for part in _ADDRESS_PART.findall(_SCHEME.sub("", match[0]).rstrip("/"))
        ]
        spoken = (Form("spoken", " ".join(parts)),) if all(map(str.isalnum, parts)) else ()
        yield Suspect(match.span(), doubts.ADDRESS, spoken)


def _days(line: str) -> Iterator[Suspect]:
    for match in _DAYS.finditer(line):
        if (first := senses(match["first"] + ".")) and (last := senses(match["last"] + ".")):
            yield Suspect(match.span(), "range", (Form("to", f"{first[0]} to {last[0]}"),))


def _listed(line: str) -> Iterator[Suspect]:
    for match in _SHORT_WORD.finditer(line):
        if not (meant := senses(match[0])):
            continue
        key, (before, after) = match[0].lower().removesuffix("."), neighbours(line, match.span())
        is_before_a_name = key in TITLES and match[0].istitle() and after[:1].isupper()
        is_after_a_name = before[:1].isalnum() and not before.islower() and before.lower() not in ENGLISH_GRAMMAR
        if is_before_a_name and not (is_after_a_name and key in AFTER_A_NAME and before[-1].isalnum()):
            title = Form(TITLES[key], TITLES[key])
            yield Suspect(match.span(), ABBREVIATION, (title,), after.lower() not in ENGLISH_GRAMMAR, goes_on=True)
        elif key not in TITLES or not match[0].islower() or before[-1:].isdecimal():  # as in “ask a rep.”
            if key in AFTER_A_NAME and is_after_a_name and not after[:1].isupper():
                meant = [AFTER_A_NAME[key]]
            forms = tuple(Form(each, each) for each in meant)
            # At the end of a sentence, `apt.` and `fig.` may be whole words.
            if (goes_on := continues(after) or key in NEVER_LAST) or senses(key) or match[0].istitle():
                is_sure = len(forms) == 1 and bool(senses(key))
                suspect = with_its_full_stop(line, Suspect(match.span(), ABBREVIATION, forms, is_sure, goes_on))
                yield suspect._replace(goes_on=goes_on or (is_before_a_name and after.lower() not in ENGLISH_GRAMMAR))


def _dotted(line: str) -> Iterator[Suspect]:
    """Any abbreviation inside a sentence, in any language. Its words are not known."""
    if "." not in line[:-1]:
        return
    for span in (*abbreviations.find_dotted(line), *(match.span() for match in _INITIAL.finditer(line))):
        source, (before, after) = line[slice(*span)], neighbours(line, span)
        is_initial = len(source) == 2 and not before.islower() and after.lower() not in ENGLISH_GRAMMAR
        is_title = source.istitle() and source.count(".") == 1 and len(source) > 2
        if source.endswith(".") and after and (continues(after) or is_initial or is_title or " " in source):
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
    for match in _SHOUTED.finditer(line) if is_english else ():
        if match[0].lower() in ENGLISH_GRAMMAR:  # CONTACT US
            yield Suspect(match.span(), SPELLED, (Form("word", match[0].lower()),))
    if not line.isascii():
        yield from (Suspect(match.span(), SPELLED) for match in (_ACCENTED.finditer(line) if is_english else ()))
        yield from (Suspect(match.span(), SCRIPT) for match in _HAN_OR_KANA.finditer(line))
        yield from (Suspect(match.span(), SCRIPT) for match in _other_script(tag).finditer(line))


@cache
def _other_script(tag: str) -> regex.Pattern[str]:
    """Words of two letters or more, since a single letter such as π is meant to be named."""
    from babel.core import get_global

    likely = get_global("likely_subtags").get(words.language_of(tag), "").split("_")
    own = "".join(rf"\p{{{name}}}" for script in likely[1:2] for name in _SCRIPTS.get(script, (script,)))
    return regex.compile(rf"(?:[\p{{L}}--[{own}\p{{Common}}]]\p{{M}}*){{2,}}" if own else "(?!)", regex.V1)
