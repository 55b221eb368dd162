"""What there is to choose from: schemes, formats and roles."""

from functools import cache
from typing import NamedTuple

from ..files.model.model_files import ROLES as ROLES
from ..files.model.model_files import Role as Role
from ..files.model.weights import SUFFIXES
from ..files.vocab.json_formats import FORMATS as _JSON_FORMATS
from ..files.vocab.reader import FORMATS as FORMATS
from ..messages import Message, message
from ..pipeline.parts.decoder import Decoder
from ..pipeline.parts.keyword_file import KeywordFile
from ..pipeline.parts.matcher import Matcher
from ..pipeline.scheme import Task
from ..pipeline.settings import Setting
from ..schemes import SCHEMES, scheme_named
from ..schemes import SERVED as SERVED
from ..schemes import load_named_function as load_named_function
from ..schemes import no_such_scheme as no_such_scheme
from ..schemes import scheme_names as scheme_names

BUILT_IN_SCHEMES = tuple(SCHEMES)
WEIGHT_SUFFIXES = SUFFIXES
JSON_FORMATS = _JSON_FORMATS
TASKS: dict[Task, Message] = {
    "keywords": message("task-keywords", "Wake words and hotwords"),
    "recognition": message("task-recognition", "Speech recognition"),
    "synthesis": message("task-synthesis", "Speech synthesis"),
    "other": message("task-other", "Others"),
}


class SchemeInfo(NamedTuple):
    name: str
    toolkit: str
    summary: str
    title: str
    gist: str  # a few words to show under the title
    task: Task
    settings: tuple[Setting, ...]
    spells_sounds: bool
    has_keyword_file: bool
    writes_tokens: bool  # its keyword file holds tokens, not text
    typical: tuple[str, ...]  # text that it is made for
    libraries: tuple[str, ...]


def serve_function(name: str) -> None:
    """Offers a function that `load_named_function` has loaded to the page's visitors."""
    SERVED[name] = scheme_named(name)


@cache
def scheme_info(name: str) -> SchemeInfo:
    scheme = scheme_named(name)
    file = scheme.declared(KeywordFile)
    return SchemeInfo(
        name,
        scheme.toolkit,
        scheme.summary,
        vars(scheme).get("title", scheme.toolkit),
        vars(scheme).get("gist", scheme.summary),
        scheme.task,
        scheme.settings,
        (scheme.declared(Decoder) or Decoder).spells_sounds,
        file is not None,
        file is not None and file.holds_tokens,
        (scheme.declared(Matcher) or Matcher).typical,
        scheme.libraries,
    )
