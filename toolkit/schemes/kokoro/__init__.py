"""Kokoro, as kokoro-onnx 0.6.1 runs it."""

from . import advice, loader, parts, recogniser  # noqa: F401 (they give parts to the scheme)
