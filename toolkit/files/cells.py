"""Tells speech from the keys, paths, numbers and labels that stand beside it in a corpus."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence

Rows = Sequence[Sequence[str]]

# Best first: Common Voice also has sentence_id, and LJSpeech exports have text before normalized_text.
TEXT_NAMES = [
    re.compile(r"sentences?|texts?|transcript(ion)?s?|txt|wrd|文本"),
    re.compile(r"([a-z]+[ _-])?(sentence|text|transcript(ion)?)([ _-](?!id|domain|len|path|file)[a-z]+)?"),
]
# Thai, Lao, Myanmar, Khmer, kana and Han, in which a whole sentence may have no space.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af]")

_AUDIO_FILE = re.compile(r".+\.(wav|flac|mp3|mp4|m4a|ogg|opus|webm|sph|pcm|aac|npy|pt)", re.IGNORECASE)
_KEY = re.compile(r"(?=.*[0-9_/\\])(?=.*[^\W_])[\w./\\~-][\w./\\:+=@#%~()-]*(?<![.:)])")
_UNSPACED_KEY = re.compile(r"_|^\.*/|/.*/|\\|(-[0-9]+|[0-9]{3})$")
_VIDEO_ID = re.compile(r"(?=.*[a-z][A-Z].*[A-Z])[A-Za-z-]{11}")
_NUMBERS = re.compile(r"[-+0-9.,:\s\[\]]*[0-9][.\]]?( ?m?s)?")
_LONGEST_LABEL = 3  # in words


def quoted_cells(record: str, separator: str) -> list[str]:
    """The cells by CSV's rules; none if the record breaks them."""
    if '"' not in record and "\n" not in record:
        return record.split(separator)
    try:
        return next(csv.reader([record], delimiter=separator, strict=True, skipinitialspace=separator != "\t"), [])
    except csv.Error:
        return []


def mostly(test: Callable[[str], object], cells: Sequence[str], share: float = 0.75) -> bool:
    return bool(cells) and sum(bool(test(cell)) for cell in cells) >= share * len(cells)


def is_key(cell: str) -> bool:
    """An utterance's id or its audio file. `张三_001` is one, and `今天是3号` is not."""
    if len(cell) > 500:
        return False
    if _AUDIO_FILE.fullmatch(cell) or _VIDEO_ID.fullmatch(cell):
        return True
    return bool(_KEY.fullmatch(cell) and (not UNSPACED.search(cell) or _UNSPACED_KEY.search(cell)))


def is_data(cell: str) -> bool:
    return is_key(cell) or (len(cell) < 2_000 and bool(_NUMBERS.fullmatch(cell)))


def text_name(names: Sequence[str]) -> int | None:
    """The position of the header or JSON key that is named most like a transcript."""
    return next((i for pattern in TEXT_NAMES for i, name in enumerate(names) if pattern.fullmatch(name.lower())), None)


def usual_rows(rows: Rows) -> list[list[str]]:
    """The rows of the commonest width, with their cells stripped."""
    widths = Counter(map(len, rows)).most_common(1)
    return [[cell.strip() for cell in row] for row in rows if len(row) == widths[0][0]]


def filled_columns(rows: Rows) -> dict[int, list[str]]:
    columns = ([*filter(None, column)] for column in zip(*rows, strict=True))
    return {position: cells for position, cells in enumerate(columns) if cells}


def data_columns(rows: Rows) -> list[int]:
    return [position for position, cells in filled_columns(rows).items() if mostly(is_data, cells)]


def speech_columns(rows: Rows) -> list[int]:
    """The columns that may be the transcript: no key or number, and no label that stands beside longer text."""
    worded = {position: cells for position, cells in filled_columns(rows).items() if not mostly(is_data, cells)}
    lengths = {position: _words(cells) for position, cells in worded.items()}
    repeats = {position: 2 * len(set(cells)) <= len(rows) for position, cells in worded.items()}

    def is_label_beside(one: int, other: int) -> bool:
        if repeats[one] and not repeats[other] and lengths[one] <= lengths[other]:
            return True
        return lengths[one] <= min(_LONGEST_LABEL, lengths[other] / 2)

    return [one for one in worded if not any(is_label_beside(one, other) for other in worded)]


def may_be_a_label(rows: Rows, position: int) -> bool:
    """Whether a column is as short as a name, and is not another column's text in a cleaner spelling."""
    columns = filled_columns([[re.sub(r"\W", "", cell).lower() for cell in row] for row in rows])
    own = set(columns.pop(position, ()))
    is_a_copy = any(mostly(own.__contains__, cells, 0.5) for cells in columns.values())
    return _words([row[position] for row in rows]) <= _LONGEST_LABEL and not is_a_copy


def _words(cells: Sequence[str]) -> float:
    """The mean length in words, of which one has about two characters in a script without spaces."""
    return sum(max(len(cell.split()), len(UNSPACED.findall(cell)) / 2) for cell in cells) / len(cells)
