"""From mended lines back to bytes. Some encodings, such as cp932, have two codes for one character."""

import codecs
from difflib import SequenceMatcher


def respelled(old: bytes, text: str, codec: str) -> bytes:
    """The text, in which what is left of the old bytes' text keeps those bytes."""
    before, plain = old.decode(codec, "replace"), text.encode(codec, "replace")
    if before == text:
        return old
    if before.encode(codec, "replace") == old:
        return plain
    codes, pieces = _codes(old, codec), []
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, text, autojunk=False).get_opcodes():
        pieces += codes[start:end] if change == "equal" else [text[new_start:new_end].encode(codec, "replace")]
    # In an encoding that shifts between character sets, a code cannot be moved.
    return kept if (kept := b"".join(pieces)).decode(codec, "replace") == text else plain


def _codes(data: bytes, codec: str) -> list[bytes]:
    """The bytes of each character."""
    decoder, start = codecs.getincrementaldecoder(codec)("replace"), 0
    codes: list[bytes] = []
    for end in range(1, len(data) + 1):
        if chars := decoder.decode(data[end - 1 : end]):
            codes += [data[start:end], *[b""] * (len(chars) - 1)]
            start = end
    return codes
