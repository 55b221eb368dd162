"""The Keywords tab: a verdict on each line of a list, and the file for the toolkit."""

from .. import limits
from ..diagnosis.fit import fitting_schemes
from ..diagnosis.keywords import KINDS, KeywordList, Kind, check_keywords
from ..errors import InputError, counted
from ..files.source import Source
from ..schemes import SCHEMES
from ..schemes.base import Scheme
from ..schemes.keyword_file import KeywordFile
from ..tokenizer import scheme_of
from .html import render, shown_or_error
from .storage import uploaded_path
from .visit import Action, Download, Visit

_SAMPLE_SCHEME = "ppinyin"
_SAMPLE = "小爱同学 :2.0 #0.6 @小爱同学\n你好 问问 :3.5 @你好问问\n打开银行 @打开银行\n小艾同学 @小艾同学"
_LINES_SHOWN = 200


def view(visit: Visit) -> str:
    names = [name for name, scheme in SCHEMES.items() if scheme.declared(KeywordFile)]
    results = shown_or_error(_results, visit)
    limit = limits.FILE_BYTES
    return render(
        "keywords_tab.html", visit=visit, sample=_SAMPLE, names=names, kinds=KINDS, results=results, limit=limit
    )


def _use_list(visit: Visit, path: str) -> None:
    visit.set("keywords", _within_limit(Source.read(uploaded_path(path), visit.get("list-encoding")).text()))
    visit.forget_under("list:")


def _within_limit(text: str) -> str:
    if text.count("\n") > limits.PAGE_KEYWORD_LINES or len(text) > limits.PAGE_KEYWORD_CHARS:
        raise InputError(
            f"The list is over the page's limit of {limits.PAGE_KEYWORD_LINES:,} lines or "
            f"{limits.PAGE_KEYWORD_CHARS:,} characters. Check it with `vocabscope keywords`."
        )
    return text


def _check(visit: Visit) -> tuple[Scheme, KeywordList]:
    if not (name := visit.choice("keyword-scheme")):
        fitting = [_SAMPLE_SCHEME] if visit.uses_samples else fitting_schemes(visit.files())
        name = next((name for name in fitting if SCHEMES[name].declared(KeywordFile)), "")
    if not name:
        raise InputError("No keyword scheme fits these files. Add the model's bpe.model or lexicon, or pick a scheme.")
    scheme = scheme_of(visit.tokenizer(name))
    text = _within_limit(visit.get("keywords", _SAMPLE))
    chosen: Kind | None = next((option for option in KINDS if option == visit.get("list:kind")), None)
    return scheme, check_keywords(scheme, text, chosen, visit.under("list:reading/"))


def _results(visit: Visit) -> str:
    scheme, checked = _check(visit)
    visit.forget(f"list:reading/{key}" for key in visit.under("list:reading/").keys() - checked.readings.keys())
    filled = checked.filled
    by_concern = sorted(filled, key=lambda keyword: (keyword.output is not None, not keyword.warnings))
    return render(
        "keywords.html",
        scheme=scheme,
        kind=KINDS[checked.kind],
        keywords=filled,
        shown=sorted(by_concern[:_LINES_SHOWN], key=lambda keyword: keyword.line.number),
        dropped=len(filled) - len(checked.usable),
        notes=checked.notes,
        fixes={keyword.line.number: keyword.fixed_line for keyword in filled if keyword.fixed_line},
    )


def _download(visit: Visit, _: str) -> Download:
    scheme, checked = _check(visit)
    if not checked.usable:
        raise InputError("No line is usable yet, so there is nothing to download.")
    made = (
        f"{checked.file_name} has {counted(len(checked.usable), 'line')}, for {scheme.name} with {scheme.vocab.name}."
    )
    visit.tell("download-keywords", [made, *checked.changes])
    return Download(checked.file_name, checked.file)


ACTIONS: dict[str, Action] = {"use-list": _use_list, "download-keywords": _download}
