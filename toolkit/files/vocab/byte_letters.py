"""The letters with which GPT-2, Whisper and their like write bytes."""

from .vocab import Vocab

# A printable byte is written as itself, and the others as the letters from U+0100 on.
_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_LETTER_OF = {byte: 0x100 + n for n, byte in enumerate(sorted({*range(256)} - {*_PRINTABLE}))}
_BYTE_OF = {letter: byte for byte, letter in _LETTER_OF.items()}
ALPHABET = {*map(chr, (*_PRINTABLE, *_BYTE_OF))}


def bytes_of(piece: str) -> bytes:
    return piece.translate(_BYTE_OF).encode("latin-1") if ALPHABET.issuperset(piece) else piece.encode()


def letters_of(piece: bytes) -> str:
    return piece.decode("latin-1").translate(_LETTER_OF)


def is_byte_level(vocab: Vocab) -> bool:
    """A vocab for many languages may have all these letters too, but then it also has others as tokens."""
    return vocab.format == "ggml" or {text for text in vocab.texts if len(text) == 1} == ALPHABET
