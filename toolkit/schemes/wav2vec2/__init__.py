"""Transformers' Wav2Vec2CTCTokenizer, which HuBERT, WavLM, MMS and w2v-BERT use too."""

from ...pipeline.scheme import give_later
from . import advisor, loader, recogniser  # noqa: F401 (they give parts to the scheme)

give_later(__name__, "Extender", "extender")
