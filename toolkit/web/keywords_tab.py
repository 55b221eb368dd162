"""The Keywords tab: a verdict on each line of a list, and the file for the toolkit."""

from functools import partial

from .. import InputError, Tokenizer, limits
from ..api.catalog import scheme_info, scheme_names
from ..api.keywords import KINDS, PURPOSES, KeywordList, check_list, kind_named, list_schemes, purpose_named
from ..files.source import Source
from ..messages import message, plural
from ..reports.views import keyword_values
from ..results import Setup
from . import stories
from .commands import command_for, flag
from .html import render, shown_or_error
from .storage import uploaded_path
from .visit import Action, Download, Visit

_SAMPLE_SCHEME = "ppinyin"
_SAMPLE = "小爱同学 :2.0 #0.6 @小爱同学\n你好 问问 :3.5 @你好问问\n打开银行 @打开银行\n小艾同学 @小艾同学"
_LINES_SHOWN = 200


def view(visit: Visit) -> str:
    names = [name for name in scheme_names() if scheme_info(name).has_keyword_file]
    shown = {"results": shown_or_error(_results, visit), "examples": stories.view(visit, "keywords")}
    return render(
        "keywords_tab.html",
        visit=visit,
        sample=_SAMPLE,
        names=names,
        kinds=KINDS,
        purposes=PURPOSES,
        limit=limits.FILE_BYTES,
        **shown,
    )


def _use_list(visit: Visit, path: str) -> None:
    visit.set("keywords", _within_limit(Source.read(uploaded_path(path), visit.get("list-encoding")).text()))
    visit.forget_under("list:")


def _within_limit(text: str) -> str:
    if text.count("\n") > limits.PAGE_KEYWORD_LINES or len(text) > limits.PAGE_KEYWORD_CHARS:
        raise InputError(
            message(
                "page-long-list",
                "The list is over the page's limit of {lines:,} lines or {characters:,} characters. Check it with "
                "`vocabscope keywords`.",
                lines=limits.PAGE_KEYWORD_LINES,
                characters=limits.PAGE_KEYWORD_CHARS,
            )
        )
    return text


def _check(visit: Visit, fix: bool = False) -> tuple[Setup, KeywordList]:
    text = _within_limit(visit.get("keywords", _SAMPLE))
    offered, kind = _tokenizers(visit, text), kind_named(visit.get("list:kind") or None)
    return offered[0].setup, check_list(offered, text, kind, visit.under("list:reading/"), fix)


def _tokenizers(visit: Visit, text: str) -> list[Tokenizer]:
    card, purpose = visit.card, purpose_named(visit.choice("keyword-purpose") or None)
    if name := visit.choice("keyword-scheme"):
        model = card.model.choosing(visit.tokenizer(card, name).setup.scheme)
    elif card.uploads or purpose == "hotwords":
        model = visit.model(card)
    else:
        model = card.model.choosing(_SAMPLE_SCHEME)
    return [visit.tokenizer(card, name) for name in list_schemes(model, text, purpose)]


def _results(visit: Visit) -> str:
    setup, checked = _check(visit)
    return render(
        "keywords_result.html",
        visit=visit,
        setup=setup,
        command="" if checked.readings else _command(visit, setup),  # A command cannot choose among readings.
        fixes={keyword.line.number: keyword.fixed_line for keyword in checked.fixable},
        **keyword_values(checked, _LINES_SHOWN),
    )


def _command(visit: Visit, setup: Setup) -> str:
    lines, kind = visit.get("keywords", _SAMPLE).split("\n"), flag("kind", visit.get("list:kind"))
    purpose = flag("for", visit.choice("keyword-purpose"))
    command = command_for(visit, "keywords", [(visit.card, setup.scheme)], "/dev/stdin", *kind, *purpose, lines=lines)
    # The command makes the same guess by itself, and then gives the same question and answers.
    named = " ".join(["", *flag("scheme", setup.scheme)])
    return command.removesuffix(named) if setup.basis.kind == "guess" else command


def _download(visit: Visit, _: str, fix: bool = False) -> Download:
    setup, checked = _check(visit, fix)
    if not checked.usable:
        raise InputError(message("page-no-usable", "No line is usable yet, so there is nothing to download."))
    names = {"file": checked.file_name, "scheme": setup.scheme, "vocab": setup.files["vocab"].name}
    made = plural(
        "page-keywords-made",
        "{file} has {count:,} line, for {scheme} with {vocab}.",
        "{file} has {count:,} lines, for {scheme} with {vocab}.",
        len(checked.usable),
        **names,
    )
    visit.tell("download-fixed-keywords" if fix else "download-keywords", [made, *checked.changes])
    return Download(checked.file_name, checked.file)


ACTIONS: dict[str, Action] = {
    "use-list": _use_list,
    "download-keywords": _download,
    "download-fixed-keywords": partial(_download, fix=True),
}
