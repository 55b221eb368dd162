"""Results as a notebook shows them. A notebook saves its output, so every text and list is cut short."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from .. import InputError, Model
from ..api.coverage import CoverageReport
from ..api.extending import Extension
from ..api.keywords import KeywordList
from ..api.mending import CHANGE_ACTIONS, FixReport
from ..api.scoring import Score
from ..api.vocabs import VocabDiff, VocabReport
from ..corpus.building.vocab import BuiltVocab
from ..results import Decoding, Encoding, Identity, Token
from ..translation import translated
from .digest import digest_of
from .html import Templates, chips, prose, style, visible, writable
from .views import keyword_values

_MOST_ROWS, _MOST_TOKENS = 20, 200
_MOST_CHARACTERS, _MOST_TOKEN_CHARACTERS = 600, 40


def draw(result: object) -> str:
    try:
        body = _body(result)
    except InputError as error:  # A model's files are first read here.
        body = _templates.render("error.html", message=error.message)
    return writable(_macro("frame", body, style("results", "notebook")))


def _body(result: object) -> Markup:  # noqa: C901 - It has one case for each kind of result.
    render = _templates.render
    match result:
        case Encoding():
            return _macro("encoding", result)
        case Decoding():
            return _macro("decoding", result)
        case Model() | Identity():
            return _macro("identity", result.identify() if isinstance(result, Model) else result)
        case VocabDiff():
            return _macro("diff", result)
        case Extension():
            return _macro("extension", result)
        case VocabReport():
            return render("check.html", report=result, guesses=dict.fromkeys(result.schemes, ""), makeup=None)
        case KeywordList():
            return render("keywords.html", **keyword_values(result, _MOST_ROWS))
        case CoverageReport():
            return render("coverage.html", is_unfolded=False, **digest_of(result)._asdict())
        case FixReport():
            return render("fix.html", report=result, causes=CHANGE_ACTIONS)
        case Score():
            return render("score.html", score=result)
        case BuiltVocab():
            return render("built.html", built=result)
    raise TypeError(type(result))


def _macro(name: str, *arguments: Any, template: str = "notebook.html") -> Markup:
    return Markup(getattr(_templates.environment.get_template(template).module, name)(*arguments))


def _cut(text: str, most: int = _MOST_CHARACTERS) -> str:
    text = translated(text)
    return text if len(text) <= most else f"{text[:most]}…"


def _chips(tokens: Sequence[Token]) -> Markup:
    shown = [token._replace(text=_cut(token.text, _MOST_TOKEN_CHARACTERS)) for token in tokens[:_MOST_TOKENS]]
    return chips(shown) + _macro("more", len(tokens), _MOST_TOKENS, template="parts.html")


_templates = Templates(
    helpers={"chips": _chips, "most": _MOST_ROWS},
    filters={
        "prose": lambda text: prose(_cut(text)),
        "visible": lambda text: visible(_cut(text)),
    },
)
