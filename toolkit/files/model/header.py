"""What a file of weights says about itself, without any of its tensors."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Shape = tuple[int, ...]  # An axis whose length is not stated has 0.


class Header(NamedTuple):
    format: Literal["onnx", "safetensors", "ggml"]
    shapes: Mapping[str, Shape]  # of the tensors, or of an ONNX graph's inputs and outputs
    metadata: Mapping[str, str] = {}
    vocab: bytes = b""  # the start of whisper.cpp's file, up to the end of its tokens

    @property
    def held_bytes(self) -> int:
        texts = (*self.shapes, *self.metadata, *self.metadata.values())
        return len(self.vocab) + sum(100 + len(text) for text in texts)
