"""How much input is accepted. docs/formats.md states the same figures for users."""

from .errors import InputError
from .messages import Message, message

MB = 1_000_000

FILE_BYTES = 50 * MB
FILE_LINES = 5_000_000
MODEL_MEMBERS = 20_000
ARCHIVE_TEXT_BYTES = 200 * MB  # all that is kept of one archive, or fetched of one repository
ARCHIVE_UNPACKED_BYTES = 8_000 * MB  # weights too
HUB_DOWNLOADS = 200
HUB_SAFETENSORS = 20  # whose headers are read
HEADER_BYTES = 10 * MB  # of one file of weights
ONNX_FIELDS = 200_000
RULE_FST_BYTES = 1 * MB
CONFIG_VALUES = 2_000_000
TEXT_CHARS = 5_000
CORPUS_LINE_CHARS = 100_000
PAGE_ARCHIVE_BYTES = 500 * MB
PAGE_CORPUS_BYTES = 200 * MB
PAGE_CORPUS_FILES = 100_000  # recordings, of which only the names are sent, count too
PAGE_CORPUS_UNPACKED_BYTES = 1_000 * MB
PAGE_KEYWORD_LINES = 5_000
PAGE_KEYWORD_CHARS = 200_000
PAGE_KEEPS_SECONDS = 30 * 60
PAGE_SILENT_SECONDS = 5 * 60  # after which a page counts as closed
PAGE_COMPARE_LINES = 200
PAGE_REPORT_BYTES = 10 * MB
PAGE_RESULTS_BYTES = 25 * MB
PAGE_HUB_BYTES = 50 * MB
PAGE_HUB_SECONDS = 120
PAGE_HUB_MODELS = 8  # that are fetched at one time, for all visitors
PAGE_MODELS = 12
PAGE_FILES = 400
PAGE_MEMORY_BYTES = 1_000 * MB
PAGE_VISITOR_BYTES = 200 * MB
NESTING = 50
ID_DIGITS = 18


def check_text(text: str, what: str | None = None, limit: int = TEXT_CHARS) -> None:
    what = what or message("text-subject", "The text")
    if not isinstance(text, str):
        raise InputError(
            message("text-type", "{what} must be a string, not {type}.", what=what, type=type(text).__name__)
        )
    if len(text) > limit:
        raise InputError(
            message(
                "text-long",
                "{what} has {count:,} characters, over the limit of {limit:,}. Shorten it; whole files of "
                "transcripts go to corpus coverage.",
                what=what,
                count=len(text),
                limit=limit,
            )
        )
    if (surrogate := lone_surrogate(text)) is not None:
        raise InputError(
            message(
                "text-surrogate",
                "{what} holds {surrogate}, half of a character. Give it again as valid UTF-8.",
                what=what,
                surrogate=surrogate,
            )
        )


def lone_surrogate(text: str) -> Message | None:
    """The first code point that UTF-8, and so every toolkit, cannot carry."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        return message("lone-surrogate", "the lone surrogate U+{code:04X}", code=ord(text[error.start]))
    return None
