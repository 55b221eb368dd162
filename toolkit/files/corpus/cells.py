"""Tells speech from the keys, paths, numbers and labels that stand beside it in a corpus."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from ..shares import mostly

Rows = Sequence[Sequence[str]]

# Best first: Common Voice also has sentence_id, and LJSpeech exports have text before normalized_text.
TEXT_NAMES = [
    re.compile(r"sentences?|texts?|transcript(ion)?s?|txt|wrd|文本"),
    re.compile(r"([a-z]+[ _-])?(sentence|text|transcript(ion)?)([ _-](?!id|domain|len|path|file)[a-z]+)?"),
]
# Thai, Lao, Myanmar, Khmer, kana and Han, in which a whole sentence may have no space.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af]")
PINYIN = re.compile(r"[a-zü:]{1,7}[1-5]?")
_AUDIO = r"\.(?i:wav|flac|mp3|mp4|m4a|ogg|opus|webm|sph|pcm|aac|npy|pt|ark:[0-9]+)"
# No sentence opens with one of these: a.wav, /data/a, utt_1, BAC009S0727, 000012, 1272-135031-0000.
SURE_KEY = re.compile(
    rf"(?!https?:|www\.)(?:[\w./\\:~-]{{1,300}}{_AUDIO}|[.~]*/[\w.-]+/[\w./-]+"
    r"|(?=[A-Za-z0-9_-]*?(?:[A-Za-z0-9]_[A-Za-z0-9]|[A-Za-z]-?0[0-9]{2}|[0-9]{3}-[0-9]{5}|-00[0-9]{2}))"
    r"(?=[A-Za-z_-]*[0-9])[A-Za-z0-9_-]++|[^\W\d_]{1,8}_[0-9]+|00[0-9]{2,}+)"
)
# ANNA:, Speaker 1:, Mary Ann: or 张三：, but not `He said:`.
SPEAKER = re.compile(
    r"(?:[^\W\d_a-z][\w.'-]*(?: [^\W_a-z][\w.'-]*){0,2}|[a-z]+[_ ]?[0-9]+)(?: \([^()]*\))? ?:\s+\S"
    r"|[^\W\d_]{1,4}[0-9]*(?<![说說道问問])：\S"
)

AUDIO_FILE = re.compile(rf".+{_AUDIO}")
_PHONE = re.compile(r"[A-Za-z_@:\u00e0-\u03ff]{1,3}[0-9]?(_[BIES])?|[-,.!?…'|]|[0-9]")
_ONLY_PHONETIC = re.compile("[ˈˌːɹɪʊʌɚɾ]")
_KEY = re.compile(r"(?=.*[0-9_/\\])(?=.*[^\W_])[\w./\\~-][\w./\\:+=@#%~()-]*(?<![.:)])")
_UNSPACED_KEY = re.compile(r"_|^\.*/|/.*/|\\|(-[0-9]+|[0-9]{3})$")
_VIDEO_ID = re.compile(r"(?=.*[a-z][A-Z].*[A-Z])[A-Za-z-]{11}")
_NUMBERS = re.compile(r"[-+0-9.,:\s\[\]]*[0-9][.\]]?( ?m?s)?")
_LONGEST_LABEL = 3  # in words


def quoted_cells(record: str, separator: str) -> list[str]:
    """The cells by the rules of CSV. The list is empty if the record breaks those rules."""
    if '"' not in record and "\n" not in record:
        return record.split(separator)
    try:
        return next(csv.reader([record], delimiter=separator, strict=True, skipinitialspace=separator != "\t"), [])
    except csv.Error:
        return []


def is_key(cell: str) -> bool:
    """An utterance's id or its audio file. `张三_001` is one, and `今天是3号` is not."""
    if len(cell) > 500:
        return False
    if AUDIO_FILE.fullmatch(cell) or _VIDEO_ID.fullmatch(cell):
        return True
    return bool(_KEY.fullmatch(cell) and (not UNSPACED.search(cell) or _UNSPACED_KEY.search(cell)))


def has_tone(word: str) -> bool:
    return bool(PINYIN.fullmatch(word)) and word[-1].isdigit()


def are_phones(cells: Sequence[str]) -> bool:
    """Whether the cells are written in phones, IPA or pinyin with tones, and not in words."""
    words = [word for cell in cells for word in cell.strip("{}/[]").split()]
    if mostly(_ONLY_PHONETIC.search, cells) or mostly(has_tone, words):
        return True
    is_marked = mostly(lambda word: len(word) == 1 or word[-1].isdigit() or "_" in word, words, 0.3)
    is_short = mostly(lambda word: len(word.partition("_")[0].rstrip("0123456789")) < 3, words, 0.8)
    return len(words) >= 2 * len(cells) and is_marked and is_short and mostly(_PHONE.fullmatch, words, 0.9)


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
    in_words = {position: cells for position, cells in worded.items() if not are_phones(cells)}
    if any(_may_be_speech(cells) for cells in in_words.values()):
        worded = in_words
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


def say_the_same(rows: Rows, one: int, other: int) -> bool:
    """Whether one column is the other in a cleaner spelling, as in LJSpeech, and not a translation or a note."""

    def triples(text: str) -> set[str]:
        letters = re.sub(r"[\W\d]", "", text.lower())
        return {letters[at : at + 3] for at in range(max(1, len(letters) - 2))}

    pairs = [(triples(row[one]), triples(row[other])) for row in rows]
    return 2 * sum(2 * len(a & b) >= min(len(a), len(b)) for a, b in pairs) >= len(rows)


def _may_be_speech(cells: Sequence[str]) -> bool:
    return _words(cells) > 1 or len(set(cells)) == len(cells)


def _words(cells: Sequence[str]) -> float:
    """The mean length in words. In a script without spaces, two characters count as one word."""
    return sum(max(len(cell.split()), len(UNSPACED.findall(cell)) / 2) for cell in cells) / len(cells)
