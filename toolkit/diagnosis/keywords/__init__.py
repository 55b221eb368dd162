"""The faults of each line of a keyword or hotword list, and the file that the toolkit takes."""

from .checked import Keyword, KeywordList
from .checking import check_keywords
from .kinds import KINDS, Kind, recognise_kind
from .purposes import PURPOSES, QUESTION, has_spotter_marks

__all__ = [
    "KINDS",
    "PURPOSES",
    "QUESTION",
    "Keyword",
    "KeywordList",
    "Kind",
    "check_keywords",
    "has_spotter_marks",
    "recognise_kind",
]
