"""vocabscope: what a speech toolkit makes of a line, given a model's files. These names are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from .api.catalog import SCHEME_NAMES
from .errors import InputError
from .models.model import Model
from .models.opening import open_model
from .models.tokenizer import Tokenizer

if TYPE_CHECKING:
    from .api.building import build_vocab
    from .api.coverage import measure_coverage
    from .api.extending import extend_vocab
    from .api.keywords import check_keywords
    from .api.mending import fix_corpus
    from .api.vocabs import check, convert, diff
    from .reports.html_report import html_report
else:
    # These are imported when they are first used, so that `encode` starts quickly.
    _LATER = {
        "build_vocab": "building",
        "measure_coverage": "coverage",
        "extend_vocab": "extending",
        "check_keywords": "keywords",
        "fix_corpus": "mending",
        **dict.fromkeys(("check", "convert", "diff"), "vocabs"),
    }

    def __getattr__(name: str) -> object:
        if name == "html_report":  # it draws with the page's templates
            return import_module(".reports.html_report", __name__).html_report
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".api.{_LATER[name]}", __name__), name)

    def __dir__() -> list[str]:
        return [*globals(), *_LATER, "html_report"]


__version__ = "0.3.0"
__all__ = [
    "SCHEME_NAMES",
    "InputError",
    "Model",
    "Tokenizer",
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
]
