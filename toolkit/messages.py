"""Messages as data: a code and its parameters, which become a sentence in the reader's language.

In a template, `{token!q}` quotes users' text, `{count:,}` formats a number, and a list is joined by commas.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from gettext import NullTranslations
from string import Formatter
from typing import Any

ENGLISH = NullTranslations()


class Message(str):
    """It is its English sentence too, which is what the JSON and the results' attributes hold."""

    code: str
    templates: tuple[str, ...]  # the singular and the plural, where a count decides
    parameters: Mapping[str, Any]

    def __new__(cls, code: str, templates: tuple[str, ...], parameters: Mapping[str, Any]) -> "Message":
        self = super().__new__(cls, _sentence(code, templates, parameters, ENGLISH))
        self.code, self.templates, self.parameters = code, templates, parameters
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.code, self.templates, self.parameters)


def message(code: str, template: str, /, **parameters: Any) -> Message:
    if all(type(value) in (str, int) for value in parameters.values()):
        return _remembered(code, template, *parameters.items())
    return Message(code, (template,), parameters)


@lru_cache(maxsize=1_000)  # one keystroke's messages are mostly those of the last
def _remembered(code: str, template: str, *parameters: tuple[str, str | int]) -> Message:
    return Message(code, (template,), dict(parameters))


def plural(code: str, one: str, many: str, /, count: int, **parameters: Any) -> Message:
    return Message(code, (one, many), {"count": count, **parameters})


def sentences(*parts: str | None) -> str:
    """Whole sentences, one after another."""
    first, *rest = filter(None, parts)
    return message("sentences", "{first} {rest}", first=first, rest=sentences(*rest)) if rest else first


def rendered(text: str, language: NullTranslations) -> str:
    """A message in a language. Other text, such as a user's, stays as it is."""
    if not isinstance(text, Message) or language is ENGLISH:
        return text
    return _sentence(text.code, text.templates, text.parameters, language)


def _sentence(code: str, templates: tuple[str, ...], parameters: Mapping[str, Any], language: NullTranslations) -> str:
    if len(templates) == 1:
        template = language.pgettext(code, templates[0])
    else:
        template = language.npgettext(code, templates[0], templates[1], parameters["count"])
    return "".join(
        text if name is None else text + format(_shown(parameters[name], conversion, language), spec or "")
        for text, name, spec, conversion in _parsed(template)
    )


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return [*Formatter().parse(template)]


def _shown(value: Any, conversion: str | None, language: NullTranslations) -> Any:
    if isinstance(value, str):
        text = rendered(value, language)
        return quote(text) if conversion == "q" else text
    if isinstance(value, Iterable):
        return ", ".join(str(_shown(item, conversion, language)) for item in value)
    return value


def quote(text: str, limit: int = 40) -> str:
    """Users' text for a message: short, and with invisible characters spelled out."""
    return f"“{printable(text[:limit])}{'…' if len(text) > limit else ''}”"


def printable(text: str) -> str:
    """On a terminal, a control character could hide or repaint what is around it."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else f"<U+{ord(char):04X}>" for char in text)
