"""Files that are given in place of a text file, known by their first bytes."""

import re
from functools import cache

from ..errors import file_error
from ..messages import message

# A signature that could open a text file also asks for a byte that no text has.
_KINDS = [
    (
        rb"(\xef\xbb\xbf)?version https://git-lfs",
        message(
            "is-lfs-pointer",
            "this is a Git LFS pointer, not the file itself. Run `git lfs pull`, or download the file.",
        ),
    ),
    (
        rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html[ >].*</html>)",
        message("is-web-page", "this is a saved web page (HTML). Download the raw file instead."),
    ),
    (
        rb"PK\x03\x04.{26}[^/]{0,200}/data\.pkl",
        message("is-checkpoint", "this is a PyTorch checkpoint. Give the model's tokens.txt or vocab.json instead."),
    ),
    (
        rb"\x80[\x02-\x05](\x8a\x0a|\x95.{5}\0\0\0|[}\]c(]\w)",
        message(
            "is-pickle",
            "this is a pickle or a checkpoint, which is never opened. Give the model's tokens.txt or "
            "vocab.json instead.",
        ),
    ),
    (
        rb'.{4}\0{4}\{"',
        message(
            "is-safetensors",
            "this is a model's weights (safetensors). Give the model's tokens.txt or vocab.json instead.",
        ),
    ),
    (
        rb"\x08[\x01-\x1f][\x12\x1a\x22\x28\x3a\x42]",
        message("is-onnx", "this is an ONNX model. Give the model's tokens.txt or vocab.json instead."),
    ),
    (
        rb"GGUF.\0|lmgg..\0\0|.{3}\0(TFL3|ORTM)|\x89HDF",
        message("is-weights", "this is a model's weights. Give the model's tokens.txt or vocab.json instead."),
    ),
    (rb"\x93NUMPY", message("is-numpy", "this is a NumPy array. Give a text file instead.")),
    (
        rb"PAR1[\x00-\x08\x15]",
        message(
            "is-parquet",
            "this is a Parquet table. It can only be read as a corpus, from a file that is not packed or piped.",
        ),
    ),
    (
        rb"ARROW1\0|\xff{4}..\0\0",
        message("is-arrow", "this is an Arrow table. Export the column of text as CSV or JSON Lines."),
    ),
    (
        rb"SQLite format 3\0",
        message("is-sqlite", "this is an SQLite database. Export the column of text as CSV or JSON Lines."),
    ),
    (
        rb"\xd0\xcf\x11\xe0|PK\x03\x04.{26}(\[Content_Types\]|_rels/|docProps/|xl/|word/|mimetype)",
        message("is-workbook", "this is a workbook or an office document. Save it as CSV or as plain text, in UTF-8."),
    ),
    (
        rb"PK\x03\x04|\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|.{257}ustar(\0|  \0)",
        message("is-archive", "this is an archive. Give the plain file that is inside it."),
    ),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}|\0.{3}ftyp(hei|avif|mif1)",
        message("is-picture", "this is a picture. Give a text file instead."),
    ),
    (
        rb"RIFF.{4}(WAVE|AVI )|fLaC[\0\x80]|OggS\0|ID3[\x02-\x04]|\xff[\xfb\xf3\xf2\xf1]"
        rb"|\0.{3}ftyp|\x1aE\xdf\xa3|NIST_1A\n ",
        message("is-audio", "this is an audio or video file. Give its transcript as text instead."),
    ),
    (rb"%PDF-\d", message("is-pdf", "this is a PDF document. Give a text file instead.")),
    (rb"\{\\rtf1", message("is-rtf", "this is a rich text (RTF) document. Save it as plain text.")),
]


@cache  # A folder may have tens of thousands of files.
def _compiled() -> list[tuple[re.Pattern[bytes], str]]:
    return [(re.compile(signature, re.DOTALL), problem) for signature, problem in _KINDS]


def refuse_impostor(name: str, data: bytes) -> None:
    for signature, problem in _compiled():
        if signature.match(data):
            raise file_error(name, problem)
