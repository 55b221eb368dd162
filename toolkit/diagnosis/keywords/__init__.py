"""The faults of each line of a keyword or hotword list, and the file that the toolkit takes."""

from .checked import Keyword, KeywordList
from .checking import check_keywords
from .kinds import KINDS, Kind, recognise_kind

__all__ = ["KINDS", "Keyword", "KeywordList", "Kind", "check_keywords", "recognise_kind"]
