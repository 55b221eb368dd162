"""A scheme's settings: declared once, and parsed from the text that users give."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .. import limits
from ..errors import InputError, choice_error
from ..messages import message

_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Setting:
    """A scheme lists these in `settings`, and reads their values from `values`.

    >>> Setting("lower-case", "flag", False, "Write the line in lower case first.").parse("yes")
    True
    """

    name: str
    kind: Literal["flag", "number", "text", "list", "choice"]
    default: Any  # None leaves it to the scheme, which looks at its files
    help: str
    choices: tuple[str, ...] = ()

    def parse(self, given: object) -> Any:
        if self.kind == "list":  # a config gives the items, and a user types them with spaces between
            return tuple(map(str, given)) if isinstance(given, list | tuple) else tuple(str(given).split())
        text = str(given)
        limits.check_text(text, message("setting-named", "The setting {name}", name=self.name))
        if self.kind == "flag":
            if text.lower() not in _FLAGS:
                raise InputError(
                    message(
                        "setting-not-flag",
                        "The setting {name} is true or false, not {text!q}.",
                        name=self.name,
                        text=text,
                    )
                )
            return _FLAGS[text.lower()]
        if self.kind == "number":
            if not (text.isascii() and text.isdigit() and len(text) <= limits.ID_DIGITS):
                raise InputError(
                    message(
                        "setting-not-number",
                        "The setting {name} is a whole number from 0, not {text!q}.",
                        name=self.name,
                        text=text,
                    )
                )
            return int(text)
        if self.kind == "choice" and text not in self.choices:
            raise choice_error(self.name, text, self.choices)
        return text


def parse_settings(scheme: str, declared: Iterable[Setting], given: Mapping[str, object]) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        raise InputError(
            message(
                "settings-not-mapping",
                "The settings must be a mapping of names to values, not {type}.",
                type=type(given).__name__,
            )
        )
    by_name = {setting.name: setting for setting in declared}
    for name in given:
        if name not in by_name:
            raise choice_error(message("setting-of-scheme", "{scheme} setting", scheme=scheme), str(name), by_name)
    return {name: by_name[name].parse(value) for name, value in given.items()}
