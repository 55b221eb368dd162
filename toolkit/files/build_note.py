"""The note beside a built vocab: its scheme, its corpus, and the rule by which lines were held out."""

import json
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from .folder import Folder

NOTE_FILE = "vocabscope-build.json"
_ONE_IN = 10
_RULE = f"crc32(transcript as UTF-8) % {_ONE_IN} == 0"


def checksums(transcripts: Iterable[str]) -> list[int]:
    return [zlib.crc32(text.encode()) for text in transcripts]


def is_held_out(checksum: int) -> bool:
    """By content, so that copies of a transcript are all on one side."""
    return checksum % _ONE_IN == 0


class BuildNote(NamedTuple):
    scheme: str
    vocab_sha256: str
    corpus: str
    lines: int
    checksum: int  # the sum over the transcripts, which stays the same in any order and any layout
    held_out_lines: int

    def data(self) -> bytes:
        fields = self._asdict() | {"held_out_rule": _RULE if self.held_out_lines else None}
        return (json.dumps(fields, indent=2) + "\n").encode()


def read_note(folder: Folder) -> BuildNote | None:
    fields = folder.config(folder.named(NOTE_FILE))
    if not all(isinstance(fields.get(name), kind) for name, kind in BuildNote.__annotations__.items()):
        return None
    note = BuildNote(*(fields[name] for name in BuildNote._fields))
    return None if note.held_out_lines and fields.get("held_out_rule") != _RULE else note
