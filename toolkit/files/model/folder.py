"""A model's files as those who recognise it look at them: by name, by role, and as configs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatch
from typing import Any
from weakref import WeakKeyDictionary

from ...errors import InputError
from .configs import read_config
from .members import DownloadError, Member
from .model_files import Parsed, Role, parse
from .roles import recognise_role, refuse_lookalike

_NEVER_A_ROLE = re.compile(
    r"(?i).*\.(md|py|sh|html|log|mvn|fst|far|lock|toml|ipynb|utf8)|(readme|licen[cs]e|notice|model_card).*|(merges|oov|phones|words_disambig)\.txt"
    r"|.*\.(conf|cfg|ini|int|csl|stats|mat|scp|md5|sha256)|(md5|sha\d+)sums?(\.txt)?|(make|docker)file|version"
    r"|(requirements|keywords|hotwords|speakers|trans|transcripts?|word_boundary|extra_questions)([-_].*)?\.txt"
    r"|(added_tokens|special_tokens_map|normalizer|vocabscope-build|.*\.index)\.json"
)

# By member, so that a file is read once however often it moves between models.
_memory: WeakKeyDictionary[Member, dict[object, Any]] = WeakKeyDictionary()


def role_of(member: Member) -> Role:
    """Raises InputError, which says what the file is, if it has no role."""
    known = _memory.setdefault(member, {})
    if "role" not in known:
        known["role"] = recognise_role(member.source())
    role: Role = known["role"]
    return role


def parsed(member: Member, role: Role, format: str | None = None) -> Any:
    known = _memory.setdefault(member, {})
    if (role, format) not in known:
        if role == "vocab" and format is None:
            refuse_lookalike(member.source())
        known[role, format] = parse(member.source(), role, format)
    result: Parsed = known[role, format]
    return result


def _has_enough(member: Member, file: Parsed) -> bool:
    """Kaldi keeps single values in files of their own. One entry is a model's file only if the name says so."""
    return len(file) > (not re.search("token|vocab|units|words|dict|lexicon|punc", member.name))


class Folder:
    def __init__(self, members: Iterable[Member]) -> None:
        self.members = sorted(members, key=lambda member: member.path.count("/"))
        self.faults: dict[Member, InputError] = {}  # of the configs that were asked for and could not be read

    def require_arrived(self) -> None:
        """Whoever passed over a file that could not be read, nothing is concluded without one that did not arrive."""
        for member in self.members:
            if member.content.failure:
                raise DownloadError(member.content.failure)

    def matching(self, *patterns: str) -> list[Member]:
        """By name, as a shell matches, in the order of the patterns."""
        return [*dict.fromkeys(m for pattern in patterns for m in self.members if fnmatch(m.name, pattern))]

    def named(self, *patterns: str) -> Member | None:
        return next(iter(self.matching(*patterns)), None)

    def config(self, member: Member | None) -> dict[str, Any]:
        """Empty if there is no such file, or if it is broken, which is then reported with the model."""
        if member is None:
            return {}
        known = _memory.setdefault(member, {})
        try:
            if "config" not in known:
                known["config"] = read_config(member.source())
        except DownloadError:
            raise
        except InputError as error:
            self.faults[member] = error
        config: dict[str, Any] = known.get("config", {})
        return config

    def configs(self, *patterns: str) -> Iterator[tuple[Member, dict[str, Any]]]:
        return ((member, self.config(member)) for member in self.matching(*patterns))

    def onnx(self) -> Iterator[tuple[Member, Mapping[str, str]]]:
        for member in self.members:
            try:
                if member.name.endswith((".onnx", ".ort")) and member.metadata is not None:
                    yield member, member.metadata
            except DownloadError:
                raise
            except InputError as error:
                self.faults[member] = error

    def candidates(self) -> list[Member]:
        """The files that might be a vocab or its companion."""
        return [m for m in self.members if m.matters and not (_NEVER_A_ROLE.fullmatch(m.name) or m.is_weights)]

    def in_role(self, role: Role) -> Iterator[Member]:
        """The files whose content suits the role, and can be read in it."""
        for member in self.candidates():
            try:
                if role_of(member) == role and _has_enough(member, parsed(member, role)):
                    yield member
            except DownloadError:
                raise
            except InputError:
                continue

    def find(self, path: object, role: Role | None = None) -> Member | None:
        """The file that a config names by a path which may no longer exist: by its name, or else by its content."""
        if not isinstance(path, str) or not path:
            return None
        parts = re.split(r"[/\\:]", path)
        same_name = [member for member in self.members if member.name == parts[-1]]
        if same_name:
            return max(same_name, key=lambda member: len(set(parts) & set(member.path.split("/"))))
        return next(self.in_role(role), None) if role else None
