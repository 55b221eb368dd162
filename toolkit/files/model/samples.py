"""The sample files in vocab/, which is inside this package in a wheel and beside it in a checkout."""

from functools import cache
from pathlib import Path

from ..source import Source
from .model_files import Parsed, Role, parse

_PACKAGE = Path(__file__).resolve().parents[2]
SAMPLES = _PACKAGE / "vocab" if (_PACKAGE / "vocab").is_dir() else _PACKAGE.parent / "vocab"


@cache
def read_sample(name: str, role: Role) -> Parsed:
    return parse(Source.read(SAMPLES / name), role)
