"""What there is to choose from: schemes, formats and roles."""

from functools import cache
from typing import NamedTuple

from ..files.model.model_files import ROLES as ROLES
from ..files.model.model_files import Role as Role
from ..files.model.weights import SUFFIXES
from ..files.vocab.json_formats import FORMATS as _JSON_FORMATS
from ..files.vocab.reader import FORMATS as FORMATS
from ..pipeline.parts.general import Decoder, Matcher
from ..pipeline.parts.keyword_file import KeywordFile
from ..pipeline.settings import Setting
from ..schemes import SCHEMES, scheme_named

SCHEME_NAMES = tuple(SCHEMES)
WEIGHT_SUFFIXES = SUFFIXES
JSON_FORMATS = _JSON_FORMATS


class SchemeInfo(NamedTuple):
    name: str
    toolkit: str
    summary: str
    settings: tuple[Setting, ...]
    spells_sounds: bool
    has_keyword_file: bool
    writes_tokens: bool  # its keyword file holds tokens, not text
    typical: tuple[str, ...]  # text that it is made for
    libraries: tuple[str, ...]


@cache
def scheme_info(name: str) -> SchemeInfo:
    scheme = scheme_named(name)
    file = scheme.declared(KeywordFile)
    return SchemeInfo(
        name,
        scheme.toolkit,
        scheme.summary,
        scheme.settings,
        (scheme.declared(Decoder) or Decoder).spells_sounds,
        file is not None,
        file is not None and file.holds_tokens,
        (scheme.declared(Matcher) or Matcher).typical,
        scheme.libraries,
    )
