"""What FunASR logs about text that it cannot encode."""

from ...messages import message
from ...pipeline.error_lines import ErrorLine

_NOT_IN_SEG_DICT = message(
    "logged-not-in-seg-dict",
    "FunASR's C++ runtime did not find a part of a hotword in the seg_dict, so that part gets no tokens. It looks up "
    "a word that mixes Han and other characters as a whole, so put spaces around the other characters.",
)

FUNASR_ERRORS = (ErrorLine("FunASR", " is OOV!", r"(?<!\S)(?P<text>\S+) is OOV!", _NOT_IN_SEG_DICT, names_word=True),)
