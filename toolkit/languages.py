"""Language codes, as users and models write them."""

import re
from collections.abc import Mapping

from .errors import InputError
from .messages import message
from .results import Found

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]+)*")
_REGION = re.compile(r"[-_]([A-Z]{2}|\d{3})(?![A-Z\d])")
_LANGUAGE_SETTINGS = ("target-lang", "voice", "language")


def language_code(name: str) -> str:
    """`de` for `de`, `de-DE`, `deu` and `German`. It is empty for what names no language."""
    from babel import Locale
    from babel.core import get_global

    name, names = name.strip().lower(), Locale("en").languages
    if tag := _TAG.fullmatch(name):
        code = str(get_global("language_aliases").get(tag[1], tag[1])).partition("_")[0]
        is_known = code in names or code in get_global("likely_subtags")
        return code if is_known and code not in ("und", "mul", "zxx") else ""
    return next((code.partition("_")[0] for code, english in names.items() if english.lower() == name), "")


def language_tag(name: str) -> str:
    """`es-MX` for `es_mx`. A region is kept if CLDR knows it, and it is not the language's usual one."""
    from babel import localedata
    from babel.core import get_global

    code, region = language_code(name), _REGION.search(name.strip().upper())
    if not code or not region or str(get_global("likely_subtags").get(code)).endswith("_" + region[1]):
        return code
    return f"{code}-{region[1]}" if localedata.exists(f"{code}_{region[1]}") else code


def chosen_language(name: object) -> str:
    if isinstance(name, str) and (code := language_tag(name)):
        return code
    problem = message(
        "language-unknown",
        "{language!q} is not the code of a language. Give an ISO 639 code, such as de, de-DE or deu.",
        language=str(name),
    )
    raise InputError(problem, "--language")


def language_in(settings: Mapping[str, Found]) -> str:
    """The language that a scheme's settings name. A default says nothing about the model."""
    named = (settings[name] for name in _LANGUAGE_SETTINGS if name in settings)
    return next((language_tag(str(found.value)) for found in named if found.value and found.origin != "default"), "")
