"""JSON and YAML, parsed within bounds."""

import json
from typing import TYPE_CHECKING, Any

from .. import limits
from .source import Source

if TYPE_CHECKING:
    import yaml

_TOO_DEEP = "its nesting is too deep for a vocab or a config. Give the file as the toolkit wrote it."
_MOST_VALUES = 2 * limits.FILE_LINES


class JsonObject(list[tuple[str, Any]]):
    """An object as its pairs, so that a repeated key is seen."""

    def get(self, key: str) -> Any:
        return next((value for name, value in self if name == key), None)


def parse_json(source: Source, text: str) -> Any:
    if text.count(",") > _MOST_VALUES:
        raise source.error(f"the JSON is over the limit of {_MOST_VALUES:,} values. Is it a corpus?")
    try:
        return json.loads(text, object_pairs_hook=JsonObject)
    except json.JSONDecodeError as error:
        raise source.error(
            f"the JSON is broken ({error.msg}). If the file was cut short, copy it again.", error.lineno
        ) from None
    except RecursionError:
        raise source.error(_TOO_DEEP) from None
    except ValueError:
        raise source.error("a number in the JSON is too long for an id. Correct it.") from None


def yaml_list(source: Source, text: str, *paths: tuple[str, ...]) -> list[tuple[str, int]]:
    """The (text, line) items of the first list found under one of the key paths.

    Read from the parser's events: `no` and `007` stay text, lines are known and aliases never multiply.
    """
    import yaml

    reader = _ListFinder(source, paths)
    try:
        for event in yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            reader.feed(event)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "a character that YAML forbids"
        raise source.error(
            f"the YAML is broken ({problem}). Mend it, or copy the file again.", mark and mark.line + 1
        ) from None
    if not reader.found:
        raise source.error(f"this config has no list under `{paths[0][-1]}`. If it names a file there, give that file.")
    return reader.found[0]


class _ListFinder:
    def __init__(self, source: Source, paths: tuple[tuple[str, ...], ...]) -> None:
        self.source, self.paths = source, paths
        self.found: list[list[tuple[str, int]]] = []
        self.anchors: dict[str, list[tuple[str, int]]] = {}
        # For each open collection, its items so far, and whether it is a mapping.
        self.open: list[tuple[list[tuple[str, int]], bool]] = []

    def feed(self, event: "yaml.Event") -> None:
        import yaml

        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.CollectionEndEvent):
            self.open.pop()
            self.add("", line)
        elif isinstance(event, yaml.ScalarEvent):
            self.add(event.value, line)
        elif isinstance(event, yaml.AliasEvent | yaml.CollectionStartEvent):
            if self.open and any(self.open[-1][0] is items for items in self.found[:1]):
                raise self.source.error(
                    "an alias or a nested list stands where a token should. Write each token out.", line
                )
            if isinstance(event, yaml.AliasEvent):
                self.consider(self.anchors.get(event.anchor or ""))
                self.add("", line)
            else:
                self.begin(event.anchor, isinstance(event, yaml.MappingStartEvent), line)

    def begin(self, anchor: str | None, is_mapping: bool, line: int) -> None:
        if len(self.open) >= limits.NESTING:
            raise self.source.error(_TOO_DEEP, line)
        items: list[tuple[str, int]] = []
        if not is_mapping:
            self.consider(items)
            self.anchors[anchor or ""] = items
        self.open.append((items, is_mapping))

    def consider(self, items: list[tuple[str, int]] | None) -> None:
        path = tuple(keys[-1][0] if mapping and len(keys) % 2 else "" for keys, mapping in self.open)
        if items is None or path not in self.paths:
            return
        if nested := next((line for text, line in items if not text), None):
            raise self.source.error("an alias or a nested list stands for a token. Write it out.", nested)
        self.found.append(items)

    def add(self, text: str, line: int) -> None:
        if self.open:
            self.open[-1][0].append((text, line))
