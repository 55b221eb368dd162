"""The note beside a built vocab: its scheme, its corpus, the rule by which lines were held out, and its twin.

The twin is the same vocab, built without the held-out lines. It lies inside the note, so that nobody can take it for
the vocab to train with. If a note has held-out lines and no twin, the vocab itself was built without them.
"""

import base64
import json
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from ..source import Source
from .folder import Folder
from .model_files import ModelFiles, Role, parse

NOTE_FILE = "vocabscope-build.json"
_ONE_IN = 10
_RULE = f"crc32(transcript as UTF-8) % {_ONE_IN} == 0"
_REQUIRED = {"scheme": str, "vocab_sha256": str, "corpus": str, "lines": int, "checksum": int, "held_out_lines": int}
_BUILT_ROLES: tuple[Role, ...] = ("vocab", "bpe_model")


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
    bpe_model_sha256: str | None = None
    twin: dict[Role, bytes] | None = None

    def data(self) -> bytes:
        fields = self._asdict() | {"held_out_rule": _RULE if self.held_out_lines else None}
        fields["twin"] = self.twin and {role: base64.b64encode(data).decode() for role, data in self.twin.items()}
        return (json.dumps(fields, indent=2) + "\n").encode()

    def describes(self, files: ModelFiles) -> bool:
        """Whether these are still the files that were built."""
        if files.vocab is None or files.vocab.sha256 != self.vocab_sha256:
            return False
        return files.bpe_model is None or self.bpe_model_sha256 in (None, files.bpe_model.pieces.sha256)

    def twin_of(self, files: ModelFiles) -> ModelFiles:
        """The same files, with the twin's in place of those that were built."""
        format = files.given["vocab"].format
        twin = {role: parse(Source(NOTE_FILE, data), role, format) for role, data in (self.twin or {}).items()}
        return ModelFiles.of(files.given | twin)


def read_note(folder: Folder) -> BuildNote | None:
    fields = folder.config(folder.named(NOTE_FILE))
    if not all(isinstance(fields.get(name), kind) for name, kind in _REQUIRED.items()):
        return None
    note = BuildNote(*(fields[name] for name in _REQUIRED))._replace(bpe_model_sha256=fields.get("bpe_model_sha256"))
    if note.held_out_lines and fields.get("held_out_rule") != _RULE:
        return None
    if (stored := fields.get("twin")) is None:
        return note
    try:
        roles = _BUILT_ROLES if note.bpe_model_sha256 else _BUILT_ROLES[:1]
        return note._replace(twin={role: base64.b64decode(stored[role], validate=True) for role in roles})
    except (KeyError, TypeError, ValueError):  # Without its twin, it is a vocab that has seen every line.
        return note._replace(held_out_lines=0)
