"""NeMo's models for speech recognition."""

from . import recogniser  # noqa: F401 (it gives a part to the scheme)
