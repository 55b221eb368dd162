"""Cues of SubRip and WebVTT. A cue is one record, and its text without the markup is one transcript."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from unicodedata import normalize

from ...messages import message
from .blocks import LINE_END
from .cells import UNSPACED
from .layouts import BrokenRecordError, Layout

_TIME = r"[0-9]+(?::[0-9]{1,2}){1,2}(?:[.,:][0-9]+)?"
TIMING = re.compile(rf"[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}[^\r\n]*")

_NO_CUE = re.compile(r"\ufeff?(WEBVTT|NOTE|STYLE|REGION)(\s|$)")
_CAPITALS = "A-ZÀ-ÖØ-ÞΑ-ΩЀ-Я"
# MARY, O'NEIL, MAN #2 or MARY (V.O.)
_SPEAKER = rf"[{_CAPITALS}][{_CAPITALS}0-9 .'’#-]{{1,30}}(?:[(\[][^()\[\]<>\r\n]{{1,30}}[)\]])?"
# Ruby text is a reading of the words beside it, and a name in capitals before a colon says who speaks.
_MARKUP = re.compile(
    r"(<rt>[^<]*</rt>|</?[A-Za-z0-9][^<>\r\n]*>|\{\\[^{}\r\n]*\}|&(?:lrm|rlm);|\r\n?|\n"
    rf"|(?<![^\r\n>}}])(?:[-–—] ?)?{_SPEAKER}:(?:</\w+>)*(?![^\s<{{]))"
)
_ENTITY = re.compile(r"&#?\w{1,30};")
_WIDE = rf"(?:{UNSPACED.pattern}|[\u3000-\u303f\uff01-\uff1f])"
_WIDE_BREAK = re.compile(rf"(?<={_WIDE})\n+(?={_WIDE})")  # in Chinese, a line break is not a space
_LONGEST_ALIGNED = 2_000  # in characters, since aligning takes quadratic time


@dataclass(frozen=True)
class SubtitleLayout(Layout):
    def record_length(self, lines: list[str], index: int) -> int:
        """A cue ends at the next cue or empty line. The empty line is part of it, so both are rejected together."""
        is_timed = False
        for end in range(index, len(lines)):
            # In WebVTT a line of spaces belongs to its cue, and YouTube writes such lines.
            if not (lines[end] if self.name == "vtt" and is_timed else lines[end].strip()):
                return end + 1 - index
            if TIMING.match(lines[end]):
                if is_timed:
                    return end - index - lines[end - 1].strip("\ufeff \t").isdigit()
                is_timed = True
        return len(lines) - index

    def holds(self, record: str, texts: Sequence[str]) -> bool:
        """Spaces are ignored if the cue has a line break between Chinese characters, which is not read as a space."""
        if _WIDE_BREAK.search(_MARKUP.sub(lambda mark: "\n" * _is_break(mark[0]), record)):
            return "".join(self.transcripts(record)).replace(" ", "") == "".join(texts).replace(" ", "")
        return super().holds(record, [" ".join(text.split()) for text in texts])

    def _raw_records(
        self, lines: list[str], first_line: int, with_empty_rows: bool = False
    ) -> Iterator[tuple[int, str]]:
        index = 0
        while index < len(lines):
            length = self.record_length(lines, index)
            if lines[index].strip():
                yield first_line + index, "\n".join(lines[index : index + length])
            index += length

    def _transcripts(self, record: str) -> list[str]:
        if timing := TIMING.search(record):
            text = " ".join(_WIDE_BREAK.sub("", "".join(_pieces(record[timing.end() :])[0])).split())
            return [text] if text else []
        raise BrokenRecordError(message("record-cue", "text that follows no line of times"))

    def _is_no_record(self, record: str, number: int) -> bool:
        return bool(_NO_CUE.match(record)) and not TIMING.search(record)


def with_text(layout: Layout, record: str, text: str) -> Iterator[str]:
    """Tags and line breaks stay between the same words: `<i>Hi</i>, you` and `HI YOU` give `<i>HI</i> YOU`."""
    timing = TIMING.search(record)
    assert timing
    end = max(timing.end(), len(record.rstrip()))
    olds, marks = _pieces(record[timing.end() : end])
    if len(text) > _LONGEST_ALIGNED or sum(map(len, olds)) > _LONGEST_ALIGNED:
        return
    news = _cut_alike(olds, text)
    parts = [record[: timing.end()]]
    for old, new, before, after in zip(olds, news, ["", *marks], [*marks, ""], strict=True):
        is_speaker = bool(re.search(r":(</\w+>)*$", before))
        if _is_break(before) or is_speaker:
            new = " " * (is_speaker and old.startswith(" ")) + new.lstrip()
        if _is_break(after):
            new = new.rstrip()
        is_escaped = layout.name == "vtt" or bool(_ENTITY.search(record))
        parts += [html.escape(new, quote=False) if is_escaped else new, after]
    cue = "".join(parts) + record[end:]
    # An empty line would end the cue early.
    if _filled_lines(cue) == _filled_lines(record) and cue.count("-->") == record.count("-->"):
        yield cue


def _pieces(payload: str) -> tuple[list[str], list[str]]:
    """The texts, and the markup between them. A text keeps the line break after it."""
    parts = _MARKUP.split(payload)
    texts, marks = parts[::2], parts[1::2]
    for at in range(1, len(marks)):  # a line of spaces is kept, as a part of its line break
        if _is_break(marks[at - 1]) and _is_break(marks[at]) and texts[at].isspace():
            marks[at - 1], texts[at] = marks[at - 1] + texts[at], ""
    texts = [_ENTITY.sub(lambda entity: html.unescape(entity[0]), text) for text in texts]
    return [text + "\n" * _is_break(mark) for text, mark in zip(texts, [*marks, ""], strict=True)], marks


def _cut_alike(olds: list[str], text: str) -> list[str]:
    """Cuts the new text at the places where the old one was cut."""
    new, old, ends = _folded(text), "", []
    for piece in olds:
        # Marks that were deleted are left out, or they could pair a phrase with its repetition.
        kept = "".join(char for char in _folded(piece) if char.isalnum() or char in new)
        old = re.sub(" +", " ", old + kept).lstrip()
        ends.append(len(old))
    steps = SequenceMatcher(None, old.rstrip(), new, autojunk=False).get_opcodes()
    cuts = [0]
    for at in ends[:-1]:
        if at == 0 or at >= len(old.rstrip()):
            cuts.append(len(text) if at else 0)
            continue
        kind, start, _, new_start, new_end = next(step for step in steps if step[2] > at)
        cuts.append(new_start + at - start if kind == "equal" or at == start else new_end)
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _folded(text: str) -> str:
    """The text without case and accents. Its length does not change."""
    return "".join(normalize("NFKD", char).lower()[0] for char in text.replace("\n", " "))


def _is_break(mark: str) -> bool:
    return mark.startswith(("\r", "\n"))


def _filled_lines(cue: str) -> list[bool]:
    return [bool(line.strip()) for line in LINE_END.split(cue)]
