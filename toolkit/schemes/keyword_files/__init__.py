"""The keyword and hotword files that toolkits take. A scheme's `keyword_file` names its module here."""

from ...errors import InputError
from ..base import Scheme
from .base import KeywordFile
from .boosted import BoostedFile
from .tokens import TokensFile
from .weighted import WeightedFile

_FORMATS: dict[str, type[KeywordFile]] = {"tokens": TokensFile, "boosted": BoostedFile, "weighted": WeightedFile}


def keyword_format(scheme: Scheme) -> type[KeywordFile]:
    if scheme.keyword_file is None:
        raise InputError(f"The scheme {scheme.name} has no keyword file. Choose one of sherpa-onnx or FunASR.")
    return _FORMATS[scheme.keyword_file]
