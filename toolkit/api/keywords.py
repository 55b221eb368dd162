"""Keyword and hotword lists."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from ..arguments import require, text_pairs
from ..diagnosis import keywords
from ..diagnosis.keywords import KINDS as KINDS
from ..diagnosis.keywords import PURPOSES as PURPOSES
from ..diagnosis.keywords import QUESTION as QUESTION
from ..diagnosis.keywords import Keyword as Keyword
from ..diagnosis.keywords import KeywordList as KeywordList
from ..errors import choice_error
from ..files.keyword_list import keyword_lines
from ..messages import Message, message
from ..models.keyword_lists import check_list as check_list
from ..models.keyword_lists import list_schemes as list_schemes
from ..models.model import Model
from ..models.tokenizer import Tokenizer
from ..pipeline.parts.keyword_file import Purpose

Choice = TypeVar("Choice", bound=str)


def check_keywords(
    tokenizer: Tokenizer | Model,
    text: str,
    kind: str | None = None,
    readings: Mapping[str, str] | None = None,
    *,
    purpose: str | None = None,
    fix: bool = False,
) -> KeywordList:
    """Check a keyword or hotword list line by line, and make the file that the toolkit takes.

    Args:
        tokenizer: A model, whose files then say what the list is for, or a tokenizer whose toolkit takes a list.
        text: The list, one keyword a line.
        kind: `phrases`, `tokenized` or `weighted`. By default it is recognised.
        readings: For the `key` of a polyphone in an earlier result, the option to use.
        purpose: `hotwords` for a recognizer, or `keywords` for a keyword spotter. If neither you nor the files say,
            the result has the other answer as its `alternative`.
        fix: Put the fixed lines into the file, in the place of the typed ones.

    >>> checked = check_keywords(Tokenizer("ppinyin"), "你好 :2.0\\n小 问")
    >>> checked.file, checked.keywords[1].fixed_line
    ('n ǐ h ǎo :2.0\\n', '小问')
    >>> checked = check_keywords(open_model("vocab/han-tokens.txt"), "打開", fix=True)
    >>> checked.file, checked.alternative.purpose, checked.alternative.file
    ('打 开\\n', 'hotwords', '打开\\n')
    """
    require(Tokenizer | Model, tokenizer=tokenizer)
    require(str, text=text)
    require(str | None, kind=kind, purpose=purpose)
    require(bool, fix=fix)
    if isinstance(tokenizer, Model):
        names = list_schemes(tokenizer, text, purpose_named(purpose))
        offered = [Tokenizer(name, tokenizer, is_guess=not tokenizer.is_chosen) for name in names]
    else:
        if purpose is not None:  # It is refused if the tokenizer's scheme has the other purpose.
            list_schemes(tokenizer.model.choosing(tokenizer.scheme.name), text, purpose_named(purpose))
        offered = [tokenizer]
    return check_list(offered, text, kind_named(kind), dict(text_pairs("readings", readings)), fix)


def as_text2token(tokenizer: Tokenizer, text: str) -> KeywordList:
    """The lines that the toolkit's own tool writes, even those that can never be detected."""
    return keywords.check_keywords(tokenizer.scheme, text, "phrases", literal=True)


def list_kind(tokenizer: Tokenizer, text: str) -> keywords.Kind:
    return keywords.recognise_kind(tokenizer.scheme, keyword_lines(text))


def kind_named(name: str | None) -> keywords.Kind | None:
    return _among(KINDS, name, message("kind-of-list", "kind of list"))


def purpose_named(name: str | None) -> Purpose | None:
    return _among(PURPOSES, name, message("purpose-of-list", "purpose of a list"))


def _among(choices: Iterable[Choice], name: str | None, what: Message) -> Choice | None:
    chosen = next((choice for choice in choices if choice == name), None)
    if name is not None and chosen is None:
        raise choice_error(what, name, choices)
    return chosen
