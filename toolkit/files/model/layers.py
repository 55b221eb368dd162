"""The tensors that have a row or a score for every token, found by their names in the headers of the weights."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from ...errors import InputError
from ...messages import message
from . import safetensors, weights
from .header import Header
from .members import DownloadError, Member

_SHARD = re.compile(r"(.*)-\d{5}-of-(\d{5})\.safetensors")


class LayerName(NamedTuple):
    """How a toolkit names such a tensor. Other kinds of model use the same names, so more must agree."""

    pattern: str  # as a shell matches
    axes: int
    beside: str | None = None  # an input or an output that the same ONNX graph has


class Layer(NamedTuple):
    member: Member
    tensor: str
    size: int

    @property
    def is_safetensors(self) -> bool:
        return self.member.name.lower().endswith(safetensors.SUFFIX)


class Headers(NamedTuple):
    read: dict[Member, Header]
    faults: dict[Member, str]  # of the safetensors files that are damaged, or that lack their other shards
    unread: list[Member]  # checkpoints that state no sizes, or only in a pickle


def headers_of(members: Iterable[Member]) -> Headers:
    """Files near the top come first, and of those the checkpoints before their exports."""
    members = sorted(members, key=lambda each: (each.path.count("/"), each.name.endswith(".onnx")))
    found = Headers({}, dict(_missing_shards(members)), [])
    for member in members:
        name = member.name.lower()
        try:
            if member.matters and member.is_weights and member.header:
                found.read[member] = member.header
            elif name.endswith(weights.CHECKPOINT_SUFFIXES):
                found.unread.append(member)
        except DownloadError:
            raise
        except InputError as error:
            if not name.endswith((".onnx", ".ort")):  # Those are reported with the configs, since they hold settings.
                found.faults[member] = error.message
    return found


def _missing_shards(members: Iterable[Member]) -> Iterator[tuple[Member, str]]:
    checkpoints = defaultdict[tuple[str, ...], list[Member]](list)
    for member in members:
        if shard := _SHARD.fullmatch(member.path):
            checkpoints[shard.groups()].append(member)
    for (stem, total), shards in checkpoints.items():
        paths = {member.path for member in shards}
        needed = (f"{stem}-{number:05}-of-{total}.safetensors" for number in range(1, int(total) + 1))
        if missing := next((path for path in needed if path not in paths), None):
            problem = message("shard-missing", "The shard {file} is missing. Copy or download it too.", file=missing)
            yield shards[0], problem


def layers_in(headers: Mapping[Member, Header], names: Iterable[LayerName]) -> Iterator[Layer]:
    for member, header in headers.items():
        axis = -1 if header.format == "onnx" else 0  # An output ends with a score for each token.
        for pattern, axes, beside in names:
            for tensor, shape in header.shapes.items():
                is_named = fnmatchcase(tensor, pattern) and (beside is None or beside in header.shapes)
                if is_named and len(shape) == axes and shape[axis]:
                    yield Layer(member, tensor, shape[axis])
