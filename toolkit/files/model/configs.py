"""A model's config, JSON or YAML, as plain dicts and lists."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from ... import limits
from ...messages import message
from ..documents import parse_json, too_deep, yaml_events
from ..source import Source

if TYPE_CHECKING:
    import yaml

_CONSTANTS = {"null": None, "~": None, "": None, "true": True, "false": False}
_NO_KEY = object()
_STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*+"?)|//.*')


def read_config(source: Source) -> dict[str, Any]:
    """Empty if the file is not a mapping.

    JSON keeps its types. In YAML every scalar is text, since `no` and `007` can be tokens; the exceptions are an
    unquoted null, true or false as the value of a key. No tag is run, and an alias shares its anchor's value.
    """
    text = source.text(may_be_empty=True)
    suffix = PurePath(source.name).suffix.lower()
    is_json = suffix == ".json" or (suffix not in (".yaml", ".yml") and text.lstrip().startswith(("{", "[")))
    if is_json and "//" in text:  # Coqui's older configs have comments, which its own reader takes out.
        text = _STRING_OR_COMMENT.sub(r"\1", text)
    document = parse_json(source, text, dict) if is_json and text.strip() else _yaml(source, text)
    if not isinstance(document, dict):
        return {}
    _check_size(source, document)
    return document


def _check_size(source: Source, document: dict[str, Any]) -> None:
    """Counts an alias each time that it is used, so that any caller may walk or print the result."""
    level: list[Any] = [document]
    count = 0
    for _ in range(limits.NESTING + 1):
        count += sum(map(len, level))
        if count > limits.CONFIG_VALUES:
            raise source.error(_too_many())
        children = (child for parent in level for child in (parent.values() if isinstance(parent, dict) else parent))
        if not (level := [child for child in children if isinstance(child, dict | list)]):
            return
    raise source.error(too_deep())


def _too_many() -> str:
    return message(
        "config-large",
        "the config is over the limit of {limit:,} values. Give the file as the toolkit wrote it.",
        limit=limits.CONFIG_VALUES,
    )


@dataclass
class _Open:
    value: dict[str, Any] | list[Any]
    anchor: str | None = None
    key: Any = _NO_KEY


@dataclass
class _Builder:
    source: Source
    documents: list[Any] = field(default_factory=list)
    anchors: dict[str | None, Any] = field(default_factory=dict)
    open: list[_Open] = field(default_factory=list)
    count: int = 0

    def feed(self, event: "yaml.Event") -> None:
        import yaml

        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.CollectionStartEvent):
            if len(self.open) >= limits.NESTING:
                raise self.source.error(too_deep(), line)
            self.open.append(_Open({} if isinstance(event, yaml.MappingStartEvent) else [], event.anchor))
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = self.open.pop()
            self.anchors[closed.anchor] = closed.value, closed.value  # only now, so that nothing holds itself
            self.add(closed.value, closed.value)
        elif isinstance(event, yaml.ScalarEvent):
            value = _CONSTANTS.get(event.value.lower(), event.value) if event.implicit[0] else event.value
            self.anchors[event.anchor] = event.value, value
            self.add(event.value, value)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                problem = message(
                    "config-alias", "the alias {name!q} has no whole value before it. Write it out.", name=event.anchor
                )
                raise self.source.error(problem, line)
            self.add(*self.anchors[event.anchor])

    def add(self, as_item: Any, as_value: Any) -> None:
        self.spend(1)
        parent = self.open[-1] if self.open else _Open(self.documents)
        if isinstance(parent.value, list):
            parent.value.append(as_item)
        elif parent.key is _NO_KEY:
            parent.key = as_item
        else:
            key, parent.key = parent.key, _NO_KEY
            if key == "<<" and isinstance(as_value, dict | list):
                self.merge(parent.value, as_value if isinstance(as_value, list) else [as_value])
            elif isinstance(key, str):
                parent.value[key] = as_value

    def merge(self, mapping: dict[str, Any], bases: list[Any]) -> None:
        self.spend(len(bases))
        for base in bases:
            if isinstance(base, dict):
                self.spend(len(base))
                mapping.update({key: value for key, value in base.items() if key not in mapping})

    def spend(self, values: int) -> None:
        self.count += values
        if self.count > limits.CONFIG_VALUES:
            raise self.source.error(_too_many())


def _yaml(source: Source, text: str) -> Any:
    builder = _Builder(source)
    for event in yaml_events(source, text):
        builder.feed(event)
    return next((document for document in builder.documents if isinstance(document, dict)), None)
