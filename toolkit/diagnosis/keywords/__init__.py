"""A verdict on each line of a keyword or hotword list, and the file that the toolkit takes."""

from toolkit.diagnosis.keywords.checking import check_keywords
from toolkit.diagnosis.keywords.kinds import KINDS, Kind, recognise_kind
from toolkit.diagnosis.keywords.verdicts import Keyword, KeywordList

__all__ = ["KINDS", "Keyword", "KeywordList", "Kind", "check_keywords", "recognise_kind"]
