"""The keyword and hotword files that toolkits take. A scheme's `keyword_file` names its module here."""

from toolkit.errors import InputError
from toolkit.schemes.base import Scheme
from toolkit.schemes.keyword_files.base import KeywordFile
from toolkit.schemes.keyword_files.boosted import BoostedFile
from toolkit.schemes.keyword_files.tokens import TokensFile
from toolkit.schemes.keyword_files.weighted import WeightedFile

_FORMATS: dict[str, type[KeywordFile]] = {"tokens": TokensFile, "boosted": BoostedFile, "weighted": WeightedFile}


def keyword_format(scheme: Scheme) -> type[KeywordFile]:
    if scheme.keyword_file is None:
        raise InputError(f"The scheme {scheme.name} has no keyword file. Choose one of sherpa-onnx or FunASR.")
    return _FORMATS[scheme.keyword_file]
