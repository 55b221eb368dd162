"""F5-TTS."""

from ...pipeline.scheme import give_later

give_later(__name__, "Extender", "extender")
give_later(__name__, "Builder", "builder")
