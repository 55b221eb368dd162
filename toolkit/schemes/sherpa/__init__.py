"""sherpa-onnx: its text2token types, its hotwords and its voices."""

from . import hotwords_file, keywords_file, recognisers, voice_splitter  # noqa: F401 (they give parts to the schemes)
