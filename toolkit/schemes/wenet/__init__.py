"""WeNet: its tokenizers and its train.yaml."""

from . import recogniser  # noqa: F401 (it gives a part to the scheme)
