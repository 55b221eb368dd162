"""Coqui TTS's TTSTokenizer, for the voices that read characters."""

from ...pipeline.scheme import give_later
from . import advisor, recogniser  # noqa: F401 (they give parts to the scheme)

give_later(__name__, "Extender", "extender")
