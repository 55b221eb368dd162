"""FunASR."""

from . import hotwords_file, parts, recogniser  # noqa: F401 (they give parts to the schemes)
