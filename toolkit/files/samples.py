"""The sample files in vocab/, which sits beside this package in a checkout and in a wheel."""

from functools import cache
from pathlib import Path

from .model_files import Parsed, Role, parse
from .source import Source

SAMPLES = Path(__file__).resolve().parents[2] / "vocab"


@cache
def read_sample(name: str, role: Role) -> Parsed:
    return parse(Source.read(SAMPLES / name), role)
