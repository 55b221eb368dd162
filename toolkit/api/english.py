"""The data that makes `g2p-en` exact."""

from ..pipeline.steps.english import fetch_nltk_data, has_nltk_data

__all__ = ["fetch_nltk_data", "has_nltk_data"]
