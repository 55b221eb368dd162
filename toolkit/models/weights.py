"""What a model's weights say about the size of its vocab."""

from collections.abc import Iterable
from typing import NamedTuple

from ..files.model.folder import Folder
from ..files.model.layers import Layer, headers_of, layers_in
from ..files.model.members import Member
from ..messages import Message, message
from ..pipeline.parts.recogniser import Claim
from .recognition import sign_in_weights

_NAMES_SHOWN = 3


class Weights(NamedTuple):
    layers: list[Layer]  # none if the toolkit's layers are not known
    faults: dict[Member, str]
    not_read: Message | None  # It is said only if no file gave a size.
    files: list[Member]  # every checkpoint and export


def weights_of(folder: Folder, claim: Claim | None) -> Weights:
    others = {*claim.other_weights, *_of_inner_models(folder, claim)} if claim else ()
    headers = headers_of(member for member in folder.members if member not in others)
    sign = None if claim else sign_in_weights(folder)
    layers = [*layers_in(headers.read, claim.layers if claim else sign.recogniser.layers if sign else ())]
    not_read = message(
        "weights-not-read",
        "The size was not read from {files}, so the vocab was not compared with these weights. It is read only from "
        "the header of a safetensors, ONNX or whisper.cpp file that is at hand, and nothing is unpickled.",
        files=first_names(headers.unread),
    )
    files = [*headers.read, *headers.unread]
    return Weights(layers, headers.faults, not_read if headers.unread and not layers else None, files)


def first_names(members: Iterable[Member]) -> list[str]:
    names = [member.path for member in members]
    return names[:_NAMES_SHOWN] + ["…"] * (len(names) > _NAMES_SHOWN)


def _of_inner_models(folder: Folder, claim: Claim) -> list[Member]:
    """A subfolder with a vocab that is not a copy of the model's holds another model, such as an extended one."""
    if (vocab := claim.files.get("vocab")) is None:
        return []
    inner = tuple(
        f"{each.folder}/"
        for each in folder.members
        if each.name == vocab.name and each.size != vocab.size and not vocab.path.startswith(f"{each.folder}/")
    )
    return [member for member in folder.members if member.path.startswith(inner)]
