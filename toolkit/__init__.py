"""vocabscope: what a speech toolkit makes of a line, given a model's files. These names are the public API."""

from .api.catalog import SCHEME_NAMES
from .api.coverage import measure_coverage
from .api.keywords import check_keywords
from .api.model import Model
from .api.opening import open_model
from .api.tokenizer import Tokenizer
from .api.vocabs import check, convert, diff
from .errors import InputError
from .files.model_files import read_files

__version__ = "0.2.0"
__all__ = [
    "SCHEME_NAMES",
    "InputError",
    "Model",
    "Tokenizer",
    "check",
    "check_keywords",
    "convert",
    "diff",
    "measure_coverage",
    "open_model",
    "read_files",
]
