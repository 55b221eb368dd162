"""How sherpa-onnx's C++ front ends look at text."""

import re
import string
import unicodedata
from functools import partial

from ...pipeline.aligned import Aligned

_ACCENTED = "äöüáéíóúñàèùçâêîôûëï"
_ALONE = re.escape(string.punctuation.replace("'", ""))
_SPACE = r" \t\n\r\v\f"
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)

WORD = re.compile(f"[^{_SPACE}]+")
UNIT = re.compile(rf"(?:[^{_ALONE}{_SPACE}\x80-\U0010ffff]|[{_ACCENTED}{_ACCENTED.upper()}ß])+|[^{_SPACE}]")


def ascii_lower(text: str) -> str:
    return text.translate(_LOWER)


def composed(text: Aligned) -> Aligned:
    return text.normalize(partial(unicodedata.normalize, "NFC"))
