"""The data that makes `g2p-en` exact."""

from ..schemes.english import fetch_nltk_data, has_nltk_data

__all__ = ["fetch_nltk_data", "has_nltk_data"]
