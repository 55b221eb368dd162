"""JSON and YAML, parsed within bounds."""

import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from .. import limits
from ..messages import Message, message
from .source import Source

if TYPE_CHECKING:
    import yaml

_MOST_VALUES = 2 * limits.FILE_LINES


class JsonObject(list[tuple[str, Any]]):
    """An object as its pairs, so that a repeated key is seen."""

    def get(self, key: str) -> Any:
        return next((value for name, value in self if name == key), None)


def too_deep() -> Message:
    return message(
        "document-deep", "its nesting is too deep for a vocab or a config. Give the file as the toolkit wrote it."
    )


def parse_json(source: Source, text: str, as_object: Callable[[list[tuple[str, Any]]], Any] = JsonObject) -> Any:
    if text.count(",") > _MOST_VALUES:
        raise source.error(
            message("json-large", "the JSON is over the limit of {limit:,} values. Is it a corpus?", limit=_MOST_VALUES)
        )
    try:
        return json.loads(text, object_pairs_hook=as_object)
    except json.JSONDecodeError as error:
        problem = message(
            "json-broken", "the JSON is broken ({fault}). If the file was cut short, copy it again.", fault=error.msg
        )
        raise source.error(problem, error.lineno) from None
    except RecursionError:
        raise source.error(too_deep()) from None
    except ValueError:
        raise source.error(message("json-number", "a number in the JSON is too long for an id. Correct it.")) from None


def yaml_events(source: Source, text: str) -> Iterator["yaml.Event"]:
    """In the parser's events `no` and `007` stay text, lines are known, no tag is run and aliases never multiply."""
    import yaml

    try:
        yield from yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        fault = getattr(error, "problem", None) or message("yaml-character", "a character that YAML forbids")
        problem = message("yaml-broken", "the YAML is broken ({fault}). Mend it, or copy the file again.", fault=fault)
        raise source.error(problem, mark and mark.line + 1) from None


def yaml_list(source: Source, text: str, *paths: tuple[str, ...]) -> list[tuple[str, int]]:
    """The (text, line) items of the first list that has any, under one of the key paths."""
    reader = _ListFinder(source, paths)
    for event in yaml_events(source, text):
        reader.feed(event)
    found = next(filter(None, reader.found), None)
    if found is None:
        raise source.error(
            message(
                "yaml-no-list",
                "this config has no list under `{key}`. If it names a file there, give that file.",
                key=paths[0][-1],
            )
        )
    return found


def _not_a_token() -> Message:
    return message("yaml-nested", "an alias or a nested list stands where a token should. Write each token out.")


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
            if self.open and any(self.open[-1][0] is items for items in self.found[-1:]):
                raise self.source.error(_not_a_token(), line)
            if isinstance(event, yaml.AliasEvent):
                self.consider(self.anchors.get(event.anchor or ""))
                self.add("", line)
            else:
                self.begin(event.anchor, isinstance(event, yaml.MappingStartEvent), line)

    def begin(self, anchor: str | None, is_mapping: bool, line: int) -> None:
        if len(self.open) >= limits.NESTING:
            raise self.source.error(too_deep(), line)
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
            raise self.source.error(_not_a_token(), nested)
        self.found.append(items)

    def add(self, text: str, line: int) -> None:
        if self.open:
            self.open[-1][0].append((text, line))
