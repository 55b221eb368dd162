"""The letters with which icefall writes bytes."""

import re
import unicodedata
from itertools import count

from ...files.vocab.vocab import Vocab
from ..aligned import Aligned

# Printable ASCII stands for itself. Other bytes take the letters from U+0100 on that NFKC leaves alone.
_SPARE = (letter for letter in map(chr, count(0x100)) if unicodedata.is_normalized("NFKC", letter))
LETTERS = "".join(chr(byte) if 0x20 <= byte < 0x7F else next(_SPARE) for byte in range(256))
BYTE_OF = {letter: byte for byte, letter in enumerate(LETTERS)}

_CJK = "\u1100-\u11ff\u2e80-\ua4cf\ua840-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff65-\uffdc\U00020000-\U0002ffff"
CJK = re.compile(f"[{_CJK}]")
WORD = re.compile(rf"(?=\S)[{_CJK}]|[^\s{_CJK}]+")  # each CJK character is one
HOTWORD_PART = re.compile(f"[{_CJK}]|[^{_CJK}]+")  # the same, where other than ASCII whitespace is spelled too


def as_bytes(text: Aligned) -> Aligned:
    return Aligned.join(
        Aligned.spanning("".join(LETTERS[byte] for byte in char.encode()), span) for char, span in text.chars()
    )


def from_bytes(pieces: list[str]) -> str:
    """As `smart_byte_decode`, which leaves out what is not UTF-8."""
    letters = "".join(pieces).replace("▁", " ").strip()
    return bytes(BYTE_OF.get(letter, 0xFF) for letter in letters).decode(errors="ignore")


def is_byte_level(vocab: Vocab) -> bool:
    """These letters are the first bytes of most Han characters."""
    if not all(letter in vocab or f"▁{letter}" in vocab for letter in "ƌƍƎ"):
        return False
    return all(letter in BYTE_OF for text in vocab.texts for letter in text.lstrip("▁"))
