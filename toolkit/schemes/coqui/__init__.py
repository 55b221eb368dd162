"""Coqui TTS's TTSTokenizer, for the voices that read characters."""

from . import advisor, recogniser  # noqa: F401 (they give parts to the scheme)
