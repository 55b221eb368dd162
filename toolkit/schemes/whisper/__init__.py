"""Whisper, as Transformers' WhisperTokenizer makes its labels."""

from . import recogniser  # noqa: F401 (it gives a part to the scheme)
