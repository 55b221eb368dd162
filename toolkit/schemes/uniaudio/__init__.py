"""UniAudio."""

from . import explainer  # noqa: F401 (it gives a part to the scheme)
