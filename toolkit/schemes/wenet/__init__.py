"""WeNet: its tokenizers and its train.yaml."""

from . import advisor, recogniser  # noqa: F401 (they give parts to the scheme)
