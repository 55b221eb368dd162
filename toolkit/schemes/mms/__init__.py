"""The MMS voices, in Transformers."""

from ...pipeline.scheme import give_later

give_later(__name__, "Extender", "extender")
