"""Recognises a corpus's layout from its first lines."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePath

from ...errors import choice_error, file_error
from ...messages import message
from ..shares import mostly
from . import cells
from . import table_recognition as tables
from .blocks import Block
from .keys import first_words
from .layouts import LAYOUTS, NUMBER, TEXT_KEYS, Layout, NumberCounts, text_holders
from .line_patterns import COMMENT, FREQUENCIES, KALDI_HEADER, PATTERNS
from .structure import (
    KEY,
    LEXICON,
    TIMES,
    has_running_times,
    is_lexicon,
    refuse_other_format,
    refuse_phone_labels,
    refuse_structure,
    structure_error,
)
from .subtitles import TIMING, SubtitleLayout

_LINES_LOOKED_AT = 500
_WEBVTT = re.compile(r"WEBVTT(\s|$)")
# A recording, a short channel and a speaker, and then the times.
_STM_FIELDS = re.compile(r"\S+\s+(?:[A-Za-z0-9]|\S*[0-9]|NA)\s+(?![0-9]+\.)\S+\s+(?=\S*\.|\S+\s+\S*\.|0\s)")
_CTM = re.compile(
    r"\S+ +\S+ +[0-9.]+ +[0-9]*\.[0-9]+( +\S+( +-?[0-9.]+( +[a-z-]+ +\S+)?)?)?"
    r"|(\S+\s+){3,9}<NA>(\s.*)?|(LEXEME|NON-LEX|NON-SPEECH)\s.*"
)
# `(1999)` and `(laughs)` are not ids.
_TRN_END = re.compile(r"</s>|\((?=[^()]*([0-9_]|\w[-./]\w))(?![12][0-9]{3}(s|[-–][0-9]{2,4})?\))[^()]+\)$")
_KALDI_MAP = re.compile(r"(utt|spk|reco)2[a-z_]+|.*\.scp")
_NAMES_SPEAKER = re.compile(r"([^\s_-]{0,40}[0-9])[-_]\S+\s+\1")  # Kaldi's keys start with their speaker
_KEYWORD_NUMBER = re.compile(r"\s(:-?[0-9]*\.?[0-9]+|#[01]?\.[0-9]+)(\s+[:#@]\S+)*$")
_JSON_MEMBER = re.compile(r'"(?:[^"\\]|\\.)*"\s*:')
_AISHELL3_COLUMNS = ("characters", "pinyin")


def recognise_layout(file: str, head: Block, name: str | None = None, column: str | None = None) -> Layout:
    """`name` overrules the layout. `column` is a header, a JSON key or a position from 1."""
    if name is not None and name not in LAYOUTS:
        raise choice_error(message("kind-layout", "layout"), name, LAYOUTS)
    lines = head.lines()[:_LINES_LOOKED_AT]
    filled = [line.strip() for line in lines if line.strip()]
    if "".join(filled[:3]).count("\0") > 2:
        problem = message(
            "corpus-binary", "this is binary data or UTF-16. Give a text file, or name the encoding utf-16."
        )
        raise file_error(file, problem, 1, "--text-encoding")
    if not filled:
        return Layout(name if name in PATTERNS else "plain", file, is_chosen=name is not None)
    is_chosen = name is not None
    start = head.first_line + next(index for index, line in enumerate(lines) if line.strip())
    if name is None:
        _refuse_spread_json(file, filled)
        refuse_other_format(file, start, filled[0])
        name = _unmistakable(filled)
    if name in (None, "table") and (table := tables.headed_table(file, lines, column)):
        return table
    # Comments are ignored for recognition. In plain text they are later read like any other line.
    records = ["" if COMMENT.match(line) or line.startswith(FREQUENCIES) else line for line in lines]
    records = records if any(map(str.strip, records)) else lines
    rows = [line.strip() for line in records if line.strip() and not KALDI_HEADER.fullmatch(line)]
    name = name or _recognise(file, start, rows or filled, column)
    layout = _without_header(file, records, name, column)
    if is_chosen or column is not None or name in ("jsonl", "srt", "vtt", "stm", "festival"):
        return layout
    numbers, texts, *_ = layout.records(Block(head.first_line, "\n".join(lines) + "\n", 0.0))
    refuse_structure(file, numbers, texts, name)
    return replace(layout, is_chosen=False)


def _without_header(file: str, lines: list[str], name: str, column: str | None) -> Layout:
    filled = [line.strip() for line in lines if line.strip()]
    if name == "table":
        return tables.unnamed_table(file, lines, tables.unnamed_separator(file, filled), column)
    if name == "jsonl":
        return json_lines(file, filled, column)
    if name == "filelist":
        return tables.file_list(file, lines, column)
    if name == "aishell3":
        return Layout(name, file, tables.column_position(column or "1", _AISHELL3_COLUMNS), _AISHELL3_COLUMNS)
    if column is not None:
        problem = message(
            "corpus-no-column",
            "there is no such column, or no header. Leave the column out, or choose the layout `table`.",
        )
        raise file_error(file, problem)
    if name in ("srt", "vtt"):
        layout = SubtitleLayout(name, file)
        length = layout.record_length(lines, 0)
        has_header = _WEBVTT.match(lines[0]) and not any(map(TIMING.match, lines[:length]))
        return replace(layout, header_line=length) if has_header else layout
    if name == "timed":
        before, after = _numbers_around(filled)
        return Layout(name, file, numbers_around=NumberCounts(before, after if before or after else 1))
    return Layout(name, file, header_line=int(name == "kaldi" and bool(KALDI_HEADER.fullmatch(lines[0]))))


def _unmistakable(lines: list[str]) -> str | None:
    if _WEBVTT.match(lines[0]):
        return "vtt"
    if any(TIMING.fullmatch(line) for line in lines[:3]):
        timings = [line for line in lines if TIMING.match(line)]
        if not mostly(lambda line: re.search(r"[0-9]\s+[^\s:]+(\s|$)", line.partition("-->")[2]), timings):
            return "srt"
    return "jsonl" if 2 * sum(bool(re.match(r'\{\s*"', line)) for line in lines) > len(lines) else None


def _recognise(file: str, start: int, lines: list[str], column: str | None) -> str:
    if column is None:
        _refuse_alignments(file, start, lines)
    if column is None and (name := _by_pattern(file, lines)):
        return name
    # A file list has a key or a path before its first bar. Letter transcripts, such as `H I | Y O U |`, do not.
    listed = ["|" in line and " |" not in line[: line.index("|") + 1] for line in lines]
    spaced = mostly(lambda line: "|" in line and cells.is_key(line.partition("|")[0].strip()), lines)
    if (2 * sum(listed) > len(lines) or spaced) and not mostly(lambda line: line.endswith(" |"), lines):
        return "filelist"
    if column is None and is_lexicon(lines):
        raise structure_error(file, start, lines[0], LEXICON)
    verdict, separator = first_words(file, lines), tables.unnamed_separator(file, lines)
    is_key_and_text = verdict == "keys" and separator == "\t" and mostly(lambda line: line.count("\t") < 2, lines)
    if separator and (column is not None or not is_key_and_text):
        return "table"
    if has_running_times(lines):
        raise structure_error(file, start, lines[0], TIMES)
    if verdict != "keys" and _has_keyword_extras(lines):
        return "keywords"
    if verdict == "doubt":
        raise structure_error(file, start, lines[0], KEY, "kaldi")
    if verdict == "words":
        return "labelled" if _has_speakers(lines) else "plain"
    return _with_keys(file, start, lines)


def _refuse_alignments(file: str, start: int, lines: list[str]) -> None:
    if mostly(_CTM.fullmatch, lines, 0.5):
        raise structure_error(file, start, lines[0], message("sign-ctm", "a name and its times, as in CTM or RTTM"))
    refuse_phone_labels(file, start, lines)


def _with_keys(file: str, start: int, lines: list[str]) -> str:
    if _KALDI_MAP.fullmatch(PurePath(file).name) or mostly(_NAMES_SPEAKER.fullmatch, lines):
        seen = message("sign-map", "a key and its speaker or its file, as in Kaldi's utt2spk")
        raise structure_error(file, start, lines[0], seen, layout="kaldi")
    if mostly(_alternates_with_pinyin, lines):
        return "aishell3"
    if any(_numbers_around(lines)):
        return "timed"
    _refuse_final_number(file, lines)
    return "kaldi"


def _by_pattern(file: str, lines: list[str]) -> str | None:
    def most_match(name: str) -> bool:
        return mostly(PATTERNS[name].fullmatch, lines)

    if most_match("stm") and (mostly(_STM_FIELDS.match, lines) or ".stm" in file.lower()):
        return "stm"
    if most_match("festival"):
        return "festival"
    if most_match("trn") and mostly(_TRN_END.search, lines):
        return "trn"
    if most_match("stamped") and not mostly(lambda line: line.count("\t") > 1, lines):
        texts = [text for line in lines for text in Layout("stamped", "").transcripts(line)]
        return "labelled" if _has_speakers(texts) else "stamped"
    return None


def _has_speakers(lines: list[str]) -> bool:
    """`Warning: it is hot` may be spoken. So labels must be in capitals, have a digit, or recur as speakers do."""
    labels = [re.split("[:：]", line)[0] for line in lines if cells.SPEAKER.match(line)]
    take_turns = 1 < len(set(labels)) <= len(labels) / 2
    is_marked = mostly(lambda label: label.isupper() or re.search("[0-9]", label), labels)
    return 3 * len(labels) >= len(lines) and (take_turns or is_marked)


def _has_keyword_extras(lines: list[str]) -> bool:
    """One boost or threshold is enough. A label is not, because it may be a mention: `Thank you, @anna`."""
    if any(_KEYWORD_NUMBER.search(line[-200:]) for line in lines):
        return True
    has_label = any(re.search(r"\s@\S+$", line[-200:]) for line in lines)
    return has_label and mostly(lambda line: not re.search("[,.!?，。]", line), lines)


def _alternates_with_pinyin(line: str) -> bool:
    words = line.split()[1:]
    pairs = zip(words[::2], words[1::2], strict=False)
    return len(words) > 1 and all(cells.UNSPACED.match(han) and cells.has_tone(sound) for han, sound in pairs)


def _numbers_around(lines: list[str]) -> NumberCounts:
    """How many times or durations nearly every line has before its words, and how many after them."""
    rows = [row for line in lines if (row := line.split()[1:]) and not all(map(NUMBER.fullmatch, row))]

    def run(sides: Iterable[Iterable[str]]) -> int:
        runs = [[*takewhile(NUMBER.fullmatch, side)] for side in sides]
        length = sorted(map(len, runs))[len(runs) // 10] if runs else 0
        if len(runs) == 1 and length == 1:
            return 0  # one number in one line may be spoken
        return length if any("." in word for numbers in runs for word in numbers[:length]) else 0

    return NumberCounts(run(rows), run(map(reversed, rows)))


def _refuse_final_number(file: str, lines: list[str]) -> None:
    rows = [line.split() for line in lines]
    if len(rows) > 2 and all(len(row) > 2 and row[-1].isdigit() and not row[1].isdigit() for row in rows):
        raise file_error(
            file,
            message(
                "corpus-final-number",
                "every line ends in a number, such as {number!q}. Choose the layout `kaldi` if it is spoken, "
                "or `timed` if it is a duration or a label.",
                number=rows[0][-1],
            ),
            flag="--layout",
        )


def _refuse_spread_json(file: str, lines: list[str]) -> None:
    """If indented JSON were read as text, its keys and numbers would be counted as speech."""
    if lines[0].startswith("{") and not lines[0].endswith("}") and _JSON_MEMBER.match("".join(lines[1:2])):
        problem = message(
            "corpus-json-indented",
            "this JSON is indented over several lines. Write one object a line: `jq -c .` does it, or `jq "
            "-c '.[]'` if one object holds all the records.",
        )
        raise file_error(file, problem, 1)


def json_lines(file: str, lines: list[str], column: str | None) -> Layout:
    found: dict[str, None] = {}
    for line in lines[:20]:
        with suppress(ValueError, RecursionError):
            for holder in text_holders(json.loads(line)):
                found |= {key: None for key, value in holder.items() if isinstance(value, str) and key.isprintable()}
    keys = tuple(found)
    if column is None and found.keys().isdisjoint(TEXT_KEYS) and (named := cells.text_name(keys)) is not None:
        column = keys[named]
    return Layout("jsonl", file, column, keys)
