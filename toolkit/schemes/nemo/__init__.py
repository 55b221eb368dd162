"""NeMo's models for speech recognition."""

from ...pipeline.scheme import give_later
from . import recogniser  # noqa: F401 (it gives a part to the scheme)

give_later(__name__, "Extender", "extender")
