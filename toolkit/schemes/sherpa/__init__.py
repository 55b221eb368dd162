"""sherpa-onnx: its text2token types, its hotwords and its voices."""

from . import hotwords_file, keyword_advice, keywords_file, recognisers, voice_splitter  # noqa: F401 (they give parts to the schemes)
