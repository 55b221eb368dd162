"""vocabscope: what a speech toolkit makes of a line, given a vocab. These names are the public API."""

from .corpus_coverage import measure_coverage
from .diagnosis.check import check
from .errors import InputError
from .files.model_files import read_files
from .schemes import SCHEMES as _SCHEMES
from .tokenizer import Tokenizer

__version__ = "0.2.0"

SCHEME_NAMES = tuple(_SCHEMES)

__all__ = ["SCHEME_NAMES", "InputError", "Tokenizer", "check", "measure_coverage", "read_files"]
