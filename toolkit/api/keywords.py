"""Keyword and hotword lists."""

from collections.abc import Mapping

from ..arguments import require, text_pairs
from ..diagnosis import keywords
from ..diagnosis.keywords import KINDS as KINDS
from ..diagnosis.keywords import Keyword as Keyword
from ..diagnosis.keywords import KeywordList as KeywordList
from ..errors import choice_error
from ..messages import message
from ..models.tokenizer import Tokenizer


def check_keywords(
    tokenizer: Tokenizer, text: str, kind: str | None = None, readings: Mapping[str, str] | None = None
) -> KeywordList:
    """Check a keyword or hotword list line by line, and make the file that the toolkit takes.

    Args:
        tokenizer: One whose toolkit has a keyword file.
        text: The list, one keyword a line.
        kind: `phrases`, `tokenized` or `weighted`. By default it is recognised.
        readings: For the `key` of a polyphone in an earlier result, the option to use.

    >>> checked = check_keywords(Tokenizer("ppinyin"), "你好 :2.0\\n小 问")
    >>> checked.file, checked.keywords[1].fixed_line
    ('n ǐ h ǎo :2.0\\n', '小问')
    """
    require(Tokenizer, tokenizer=tokenizer)
    require(str, text=text)
    require(str | None, kind=kind)
    chosen = next((option for option in keywords.KINDS if option == kind), None)
    if kind is not None and chosen is None:
        raise choice_error(message("kind-of-list", "kind of list"), str(kind), keywords.KINDS)
    tokenizer.require_files()
    return keywords.check_keywords(tokenizer.scheme, text, chosen, dict(text_pairs("readings", readings)))
