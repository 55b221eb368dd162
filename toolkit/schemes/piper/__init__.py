"""Piper, as piper-tts 1.8.0 runs its voices."""

from ...pipeline.scheme import give_later
from . import advice, loader, parts, recogniser  # noqa: F401 (they give parts to the scheme)

give_later(__name__, "Extender", "extender")
