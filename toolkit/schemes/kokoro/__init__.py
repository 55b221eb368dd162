"""Kokoro, as kokoro-onnx 0.6.1 runs it."""
