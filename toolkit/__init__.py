"""vocabscope: what a speech toolkit makes of a line, given a vocab. These names are the public API."""

from toolkit.corpus_coverage import measure_coverage
from toolkit.diagnosis.check import check
from toolkit.errors import InputError
from toolkit.files.model_files import read_files
from toolkit.schemes import SCHEMES as _SCHEMES
from toolkit.tokenizer import Tokenizer

SCHEME_NAMES = tuple(_SCHEMES)

__all__ = ["SCHEME_NAMES", "InputError", "Tokenizer", "check", "measure_coverage", "read_files"]
