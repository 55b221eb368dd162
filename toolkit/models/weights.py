"""What a model's weights say about the size of its vocab."""

from typing import NamedTuple

from ..files.model.folder import Folder
from ..files.model.layers import Layer, headers_of, layers_in
from ..messages import Message, message
from ..pipeline.parts.recogniser import Claim
from .recognition import sign_in_weights

_NAMES_SHOWN = 3


class Weights(NamedTuple):
    layers: list[Layer]  # none if the toolkit's layers are not known
    faults: list[str]
    not_read: Message | None  # It is said only if no file gave a size.


def weights_of(folder: Folder, claim: Claim | None) -> Weights:
    headers = headers_of(member for member in folder.members if not (claim and member in claim.other_weights))
    sign = None if claim else sign_in_weights(folder)
    layers = [*layers_in(headers.read, claim.layers if claim else sign.recogniser.layers if sign else ())]
    if layers or not headers.unread:
        return Weights(layers, headers.faults, None)
    names = [member.path for member in headers.unread]
    not_read = message(
        "weights-not-read",
        "The size was not read from {files}, so the vocab was not compared with these weights. It is read only from "
        "the header of a safetensors, ONNX or whisper.cpp file that is at hand, and nothing is unpickled.",
        files=names[:_NAMES_SHOWN] + ["…"] * (len(names) > _NAMES_SHOWN),
    )
    return Weights([], headers.faults, not_read)
