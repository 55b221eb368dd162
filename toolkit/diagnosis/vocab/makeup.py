"""What a vocab is made of, and finding entries in it."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

import regex

from ... import limits
from ...files.vocab.vocab import BYTE_TOKEN, Vocab, is_special
from ...messages import Message, message
from ...pipeline.steps import pinyin

_CODE_POINT = regex.compile(r"(?:U\+|\\u)([0-9A-F]{2,6})", regex.IGNORECASE)
_SCRIPTS = {
    "Han": message("script-han", "Han"),
    "Latin": message("script-latin", "Latin"),
    "Hiragana": message("script-hiragana", "Hiragana"),
    "Katakana": message("script-katakana", "Katakana"),
    "Hangul": message("script-hangul", "Hangul"),
    "Cyrillic": message("script-cyrillic", "Cyrillic"),
    "Greek": message("script-greek", "Greek"),
    "Arabic": message("script-arabic", "Arabic"),
    "Thai": message("script-thai", "Thai"),
    "Devanagari": message("script-devanagari", "Devanagari"),
}
_BYTES = message("makeup-bytes", "bytes")
_SPECIAL = message("makeup-special", "special")
_DIGITS = message("makeup-digits", "digits")
_SYMBOLS = message("makeup-symbols", "punctuation and symbols")
_SPACES = message("makeup-spaces", "spaces and marks")
_PHONES = message("makeup-phones", "stressed phones")
_PINYIN = message("makeup-pinyin", "toned pinyin")
_SCRIPT = regex.compile("|".join(rf"(?P<{script}>\p{{{script}}})" for script in _SCRIPTS) + r"|\p{L}")
_STRESSED_PHONE = regex.compile("[AEIOU][A-Z][012]")


def shown_text(vocab: Vocab, text: str) -> str:
    """An entry as people read it, which for base64 is what it decodes to."""
    return vocab.spelling(text).decode(errors="backslashreplace") if vocab.format == "base64" else text


def kind_of(text: str) -> str:
    if BYTE_TOKEN.match(text) or "\\x" in text:
        return _BYTES
    if is_special(text):
        return _SPECIAL
    if letter := _SCRIPT.search(text):
        script = letter.lastgroup or "other"
        if script == "Latin" and (toned := _toned_kind(text)):
            return toned
        return _letters_kind(script, len(text) == 1)
    if any(map(str.isdigit, text)):
        return _DIGITS
    visible = any(unicodedata.category(char)[0] in "PS" for char in text)
    return _SYMBOLS if visible else _SPACES


@cache
def _letters_kind(script: str, is_one_character: bool) -> Message:
    name = _SCRIPTS.get(script) or message("script-other", "other")
    if is_one_character:
        return message("makeup-characters", "{script} characters", script=name)
    return message("makeup-pieces", "{script} pieces and words", script=name)


def _toned_kind(text: str) -> str | None:
    if text.isascii() and text.isalpha():
        return None
    if _STRESSED_PHONE.fullmatch(text):
        return _PHONES
    return _PINYIN if len(text) > 1 and pinyin.SYLLABLE.fullmatch(pinyin.toneless(text)) else None


def makeup(vocab: Vocab) -> list[tuple[str, int]]:
    return Counter(kind_of(shown_text(vocab, text)) for text in vocab.texts).most_common()


def search(vocab: Vocab, query: str) -> Sequence[int]:
    """The positions of entries, by id, code point (`U+4F60`) or part of the token. Exact matches come first."""
    if not query:
        return range(len(vocab))
    query = query.strip(" ") or query
    code = _CODE_POINT.fullmatch(query)
    wanted = chr(int(code[1], 16)) if code and int(code[1], 16) <= 0x10FFFF else query
    id = int(query) if query.isdecimal() and len(query) <= limits.ID_DIGITS else None
    part = wanted if code else wanted.casefold()
    exact, partial = [], []
    for position, (text, own_id) in enumerate(zip(vocab.texts, vocab.ids, strict=True)):
        shown = shown_text(vocab, text)
        if own_id == id or wanted in (text, shown):
            exact.append(position)
        elif part in (shown if code else shown.casefold()):
            partial.append(position)
    return exact + partial
