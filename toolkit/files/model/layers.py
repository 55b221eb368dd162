"""The tensors that have a row or a score for every token, found by their names in the headers of the weights."""

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from ...errors import InputError
from . import safetensors, weights
from .header import Header
from .members import DownloadError, Member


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
    faults: list[str]  # of the safetensors files that are damaged
    unread: list[Member]  # checkpoints that state no sizes, or only in a pickle


def headers_of(members: Iterable[Member]) -> Headers:
    """Files near the top come first, and of those the checkpoints before their exports."""
    found = Headers({}, [], [])
    for member in sorted(members, key=lambda each: (each.path.count("/"), each.name.endswith(".onnx"))):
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
                found.faults.append(error.message)
    return found


def layers_in(headers: Mapping[Member, Header], names: Iterable[LayerName]) -> Iterator[Layer]:
    for member, header in headers.items():
        axis = -1 if header.format == "onnx" else 0  # An output ends with a score for each token.
        for pattern, axes, beside in names:
            for tensor, shape in header.shapes.items():
                is_named = fnmatchcase(tensor, pattern) and (beside is None or beside in header.shapes)
                if is_named and len(shape) == axes and shape[axis]:
                    yield Layer(member, tensor, shape[axis])
