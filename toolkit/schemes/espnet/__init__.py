"""ESPnet: its tokenizers and its config.yaml."""

from . import recogniser  # noqa: F401 (it gives a part to the scheme)
