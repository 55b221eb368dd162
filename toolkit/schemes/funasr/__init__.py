"""FunASR."""

from . import hotwords_file, parts  # noqa: F401 (they give parts to the schemes)
