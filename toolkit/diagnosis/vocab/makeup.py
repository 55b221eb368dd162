"""What a vocab is made of, and finding entries in it."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from weakref import WeakKeyDictionary

import regex

from ... import limits
from ...files.vocab import byte_letters
from ...files.vocab.vocab import BYTE_TOKEN, Vocab, is_special
from ...messages import Message, message
from ...pipeline.steps import byte_alphabet, pinyin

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


_readable: WeakKeyDictionary[Vocab, Sequence[str]] = WeakKeyDictionary()


def readable_texts(vocab: Vocab) -> Sequence[str]:
    """Each entry as the text that it stands for, if the vocab spells bytes: `ä½ł` gives `你`."""
    if vocab not in _readable:
        spelling = spelling_of(vocab)
        decoded = spelling and [spelling(text).decode(errors="backslashreplace") for text in vocab.texts]
        _readable[vocab] = decoded or vocab.texts
    return _readable[vocab]


def spelling_of(vocab: Vocab) -> Callable[[str], bytes] | None:
    """How to get the bytes that an entry stands for. None if the vocab does not spell bytes."""
    if vocab.format == "base64":
        return vocab.spelling
    if vocab.format == "ggml" or all(letter in vocab for letter in byte_letters.ALPHABET):
        # A vocab for many languages has these letters too, but also many others. A few may be added tokens.
        others = sum(not byte_letters.ALPHABET.issuperset(text) for text in vocab.sample)
        return byte_letters.bytes_of if 20 * others < len(vocab.sample) else None
    return _icefall_bytes if byte_alphabet.is_byte_level(vocab) else None


def _icefall_bytes(piece: str) -> bytes:
    return b"".join(char.encode() if char == "▁" else bytes([byte_alphabet.BYTE_OF[char]]) for char in piece)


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
    return Counter(map(kind_of, readable_texts(vocab))).most_common()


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
    for position, (text, shown, own_id) in enumerate(zip(vocab.texts, readable_texts(vocab), vocab.ids, strict=True)):
        if own_id == id or wanted in (text, shown):
            exact.append(position)
        elif part in (shown if code else shown.casefold()):
            partial.append(position)
    return exact + partial
