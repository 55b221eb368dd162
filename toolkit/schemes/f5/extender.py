"""New lines in F5-TTS's vocab.txt."""

from ...pipeline.parts.extender import Extender
from .scheme import F5


@F5.has
class F5Extender(Extender[F5]):
    first_row = 1  # row 0 of the text embedding is the filler's
