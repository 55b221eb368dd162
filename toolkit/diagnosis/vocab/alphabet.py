"""The characters and the scripts that a vocab's tokens are spelled in."""

from functools import cached_property, lru_cache
from string import ascii_lowercase
from weakref import WeakKeyDictionary

import regex

from ...files.vocab.vocab import BYTE_TOKEN, Vocab, is_special

_SHARED = {"COMMON", "INHERITED", "Unknown"}
# Unicode gives no script to the Arabic vowel signs and the Japanese long vowel, since several scripts use them.
_BORROWED = regex.compile(r"(?P<ARABIC>\p{scx=Arabic})|(?P<KATAKANA>\p{scx=Katakana})")
# Byte-level BPE writes bytes as rare Latin letters, with Ġ for a space or in runs that no language has.
_DISGUISED_BYTES = regex.compile(r"^Ġ[a-zA-Z]|^▁?[\u0100-\u01ff]{3}")
_LETTER = regex.compile(r"[\p{L}\p{M}]")


class Alphabet:
    def __init__(self, vocab: Vocab) -> None:
        if vocab.format == "base64":
            spelled = b" ".join(map(vocab.spelling, vocab.texts)).decode(errors="ignore")
        else:
            spelled = "".join(text for text in vocab.texts if not (is_special(text) or BYTE_TOKEN.fullmatch(text)))
        self._characters = frozenset(spelled)
        self._sample = vocab.sample
        self._has_script: dict[str, bool] = {}
        self._is_small: dict[str, bool] = {}

    def spells(self, text: str) -> bool:
        return self._characters.issuperset(text)

    @cached_property
    def is_of_bytes(self) -> bool:
        return 10 * sum(bool(_DISGUISED_BYTES.match(text)) for text in self._sample) > len(self._sample)

    @cached_property
    def is_mostly_latin(self) -> bool:
        scripts = [*filter(None, map(script_of, self._characters))]
        return 2 * scripts.count("LATIN") > len(scripts)

    @cached_property
    def is_a_to_z(self) -> bool:
        return {char.lower() for char in self._characters if _LETTER.match(char)} == set(ascii_lowercase)

    def lacks_small_letter(self, char: str) -> bool:
        """Whether it is missing although the vocab writes letters of its kind, ASCII or of its script, in small."""
        if not char.islower() or char in self._characters:
            return False
        kind = "ASCII" if char.isascii() else script_of(char)
        if kind not in self._is_small:
            letters = [c for c in self._characters if (c.isascii() if char.isascii() else script_of(c) == kind)]
            self._is_small[kind] = sum(map(str.islower, letters)) >= max(1, sum(map(str.isupper, letters)))
        return self._is_small[kind]

    def has_script(self, script: str) -> bool:
        if script not in self._has_script:
            self._has_script[script] = any(script_of(char) == script for char in self._characters)
        return self._has_script[script]


_alphabets: WeakKeyDictionary[Vocab, Alphabet] = WeakKeyDictionary()


def alphabet_of(vocab: Vocab) -> Alphabet:
    if vocab not in _alphabets:
        _alphabets[vocab] = Alphabet(vocab)
    return _alphabets[vocab]


@lru_cache(maxsize=30_000)
def script_of(char: str) -> str:
    """Such as `LATIN`. It is empty for what is no letter, or belongs to no script."""
    from confusable_homoglyphs.categories import alias

    if not _LETTER.match(char):
        return ""
    if (script := str(alias(char))) not in _SHARED:
        return script
    borrowed = _BORROWED.match(char)
    return (borrowed and borrowed.lastgroup) or ""
