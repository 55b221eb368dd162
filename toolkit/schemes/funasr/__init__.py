"""FunASR."""

from . import hotwords_file  # noqa: F401 (they give parts to the schemes)
