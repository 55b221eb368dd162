"""vocabscope: what a speech toolkit makes of a line, given a model's files. These names are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import InputError
from .models.model import Model
from .models.opening import open_model, open_models
from .models.tokenizer import Tokenizer
from .pipeline.aligned import Aligned
from .pipeline.scheme import Scheme, ToolkitStopsError
from .pipeline.settings import Setting
from .results import Token
from .schemes import scheme_named, scheme_names

if TYPE_CHECKING:
    from .api.building import build_vocab
    from .api.coverage import measure_coverage
    from .api.extending import extend_vocab
    from .api.keywords import check_keywords
    from .api.mending import fix_corpus
    from .api.scoring import score
    from .api.vocabs import check, convert, diff
    from .reports.html_report import html_report

    SCHEME_NAMES: tuple[str, ...]
else:
    # These are imported when they are first used, so that `encode` starts quickly.
    _LATER = {
        "build_vocab": ".api.building",
        "measure_coverage": ".api.coverage",
        "extend_vocab": ".api.extending",
        "check_keywords": ".api.keywords",
        "fix_corpus": ".api.mending",
        "score": ".api.scoring",
        "html_report": ".reports.html_report",
        **dict.fromkeys(("check", "convert", "diff"), ".api.vocabs"),
    }

    def __getattr__(name: str) -> object:
        if name == "SCHEME_NAMES":  # It includes the installed schemes, which must be looked for.
            return scheme_names()
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LATER[name], __name__), name)

    def __dir__() -> list[str]:
        return [*globals(), *_LATER, "SCHEME_NAMES"]


__version__ = "0.3.0"
__all__ = [
    "SCHEME_NAMES",
    "Aligned",
    "InputError",
    "Model",
    "Scheme",
    "Setting",
    "Token",
    "Tokenizer",
    "ToolkitStopsError",
    "build_vocab",
    "check",
    "check_keywords",
    "convert",
    "diff",
    "extend_vocab",
    "fix_corpus",
    "html_report",
    "measure_coverage",
    "open_model",
    "open_models",
    "scheme_named",
    "score",
]
