"""Coqui TTS's TTSTokenizer, for the voices that read characters."""

from . import recogniser  # noqa: F401 (it gives a part to the scheme)
