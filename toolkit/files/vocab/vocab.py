"""A vocabulary, whatever format it came in."""

import base64
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from ... import limits
from ...messages import message
from ..source import Source

UNKNOWNS = ("<unk>", "[UNK]", "<UNK>", "UNK", "<OOV>")
BLANKS = ("<blk>", "<blank>", "<BLNK>", "<pad>", "[PAD]", "<PAD>", "<eps>")
BYTE_TOKEN = re.compile(r"<0x([0-9A-F]{2})>")
DISAMBIGUATION = re.compile(r"#[0-9]+")
_BRACKETED = re.compile(r"<.+>|\[[^\[\]]+\]")


class Entry(NamedTuple):
    text: str
    id: int
    line: int | None


@dataclass(frozen=True, eq=False)
class Vocab:
    """Iterates as entries in file order. Held as columns, which keeps a million entries small."""

    source: Source
    format: str
    texts: Sequence[str]
    ids: Sequence[int]
    lines: Sequence[int] | None = None
    weights: Sequence[float] | None = None  # counts or scores, in the formats that have them

    def __iter__(self) -> Iterator[Entry]:
        return map(Entry, self.texts, self.ids, repeat(None) if self.lines is None else self.lines)

    def __len__(self) -> int:
        return len(self.texts)

    def __contains__(self, text: str) -> bool:
        return text in self.id_of

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def sha256(self) -> str:
        return self.source.sha256

    @property
    def is_binary(self) -> bool:
        return self.format in ("spm-model", "ggml")

    @cached_property
    def id_of(self) -> dict[str, int]:
        # Built backwards, so that the first of two duplicates wins.
        return dict(zip(reversed(self.texts), reversed(self.ids), strict=True))

    @cached_property
    def text_of(self) -> dict[int, str]:
        return dict(zip(reversed(self.ids), reversed(self.texts), strict=True))

    @cached_property
    def last_id(self) -> int:
        return max(self.ids)

    @cached_property
    def sample(self) -> list[str]:
        """Ordinary tokens from all over the vocab, few enough to examine one by one."""
        return [text for text in self.texts[:: 1 + len(self) // 9_000] if not is_special(text)]

    @cached_property
    def has_continued_pieces(self) -> bool:
        return any(text.endswith("@@") for text in self.sample)

    @cached_property
    def has_latin_pieces(self) -> bool:
        return any(re.search("[A-Za-z]{2}", text) for text in self.sample)

    def first_id(self, *texts: str) -> int | None:
        return next((self.id_of[text] for text in texts if text in self), None)

    def spelling(self, text: str) -> bytes:
        """The bytes that an entry stands for, which may be part of a character."""
        if self.format == "base64" and text in self:
            return base64.b64decode(text)
        byte = BYTE_TOKEN.fullmatch(text)
        return bytes.fromhex(byte[1]) if byte else text.encode()


def checked(vocab: Vocab) -> Vocab:
    if not vocab.texts:
        raise vocab.source.error(
            message("vocab-empty", "the vocab is empty. Give the file that lists the model's tokens.")
        )
    if len(vocab) > limits.FILE_LINES:
        raise vocab.source.error(
            message(
                "vocab-large",
                "the vocab is over the limit of {limit:,} entries. Is it a corpus?",
                limit=limits.FILE_LINES,
            )
        )
    if surrogate := limits.lone_surrogate("".join(vocab.texts)):
        raise vocab.source.error(
            message(
                "vocab-surrogate",
                "a token holds {surrogate}, half of a character. Correct its escape.",
                surrogate=surrogate,
            )
        )
    return vocab


def is_special(text: str) -> bool:
    return bool(DISAMBIGUATION.fullmatch(text) or _BRACKETED.fullmatch(text)) and not BYTE_TOKEN.match(text)
