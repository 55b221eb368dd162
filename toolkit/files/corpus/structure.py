"""Signs that lines are not speech alone. Text is plain only if it shows none of them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...errors import InputError, file_error, quote
from ...messages import Message, message, sentences
from ..shares import mostly
from . import cells
from .cells import SURE_KEY


class Sign(NamedTuple):
    pattern: re.Pattern[str]  # matched at the start of a stripped line
    seen: Message
    layout: str | None = None  # one that may read such lines
    is_sure: bool = False  # no sentence looks like this, so one line is enough
    fewest: int = 1  # At least this many lines must match, even in a short file.


class _OddLine(NamedTuple):
    number: int
    text: str
    sign: Sign


KEY = message("sign-key", "a first word that may be a key")
LEXICON = message("sign-lexicon", "a word and its phones, as in a lexicon")

_SEGMENT = re.compile(r"([0-9]+(?:\.[0-9]+)?)\s+([0-9]+(?:\.[0-9]+)?)\s+(\S+)(.*)")
# A silence, a phone with or without its stress or tone, or a phone with its context, as HTK and HTS write it.
_PHONE_LABEL = re.compile(
    r"(?i:sil[BE]?|pau|spn|epi|h#|[bdgkpt]cl|[a-z@:\u00e0-\u036f]{1,2}|[a-z]{1,5}[0-9])(_[BIES])?|[^-]+-[^+]+\+.+"
)
_KEY = SURE_KEY.pattern
_SENTENCE = r'"?[A-Z][a-z]*[,\']? ?[a-z].*[.!?]"?'
TIMES = message("sign-times", "times")
_MARKUP = message("sign-markup", "markup, such as XML or HTML")
_FIELDS = message("sign-fields", "named fields or a list, as in JSON, YAML or a config")
_COLUMNS = message("sign-columns", "columns")
_ID = message("sign-id", "an id or a path")
_LABEL = message("sign-label", "a label or a number before the words")
_EXTRAS = message("sign-extras", "a keyword's boost, threshold or label")
_SIGNS = [
    Sign(re.compile(r"[0-9]+:[0-9:.,]+\s*(-->|,)\s*[0-9]+:[0-9]{2}[:.,]"), TIMES, is_sure=True),
    Sign(re.compile(r"[\[(][0-9]+:[0-9]{2}[:.,\])]"), TIMES, "stamped", is_sure=True),
    Sign(re.compile(r"\{[0-9]+\}\{[0-9]*\}"), TIMES, is_sure=True),
    Sign(re.compile(r"(\S+\s+){0,3}[0-9]+\.[0-9]+\s+[0-9]+\.[0-9]+(\s|$)"), TIMES),
    Sign(re.compile(r".*[\[(<]\|?[0-9]+(:[0-9]{2}[:.,][0-9]|\.[0-9]+[|,\s-]+[0-9>])"), TIMES),
    Sign(re.compile(r"(.{0,40}\s\s|)\(?[0-9]+(:[0-9]{2})+\)?$"), TIMES, fewest=2),
    Sign(re.compile(r"""[\[{(]+\s*("[^"]*"|'[^']*')\s*[:,]\s*["'\[{0-9]"""), _FIELDS, is_sure=True),
    Sign(re.compile(r"""(- +)?\{?(["']?)[a-z_][a-z0-9_.-]*\2(:(\s|$)|=| = )"""), _FIELDS, fewest=2),
    Sign(re.compile(r"<(\w+ [\w:-]+=|/\w+>$)"), _MARKUP, is_sure=True),
    Sign(re.compile(r".*</[\w:]+>|<[\w:]+ ?/>"), _MARKUP),
    Sign(re.compile(r"[^\s|]+\|\S|[^\s\t]+\t+\S"), _COLUMNS, is_sure=True),
    Sign(re.compile(rf"(?:{_KEY})\s"), _ID, "kaldi", is_sure=True),
    Sign(re.compile(rf"""[(\["']?\s?(?:{_KEY})(?![\w.-])"""), _ID, is_sure=True),
    Sign(re.compile(rf""".*[\s(\[,;"'=](?:{_KEY})[)\]"']?(\s*\|)?$"""), _ID),
    Sign(re.compile(r"\S*(sox|ffmpeg|flac|sph2pipe|cat) .*[-/.].* \|$"), _ID),
    Sign(re.compile(r"[a-z]+-?[0-9]+([-_][a-z0-9]+)*[:=#,;]+\S"), _ID),
    Sign(re.compile(r"[\w./-]+;[^\s;]|(?=[\w./-]*[0-9_/])[a-z0-9_./-]+,[^\W\d]", re.ASCII), _COLUMNS),
    Sign(re.compile(r"(?=\w*[0-9_./-])[\w./-]+: "), _LABEL, "labelled"),
    Sign(re.compile(r".*\t|.*\s(\|\|\||::|=>|->)\s"), _COLUMNS),
    Sign(re.compile(r".*\s(:[0-9]+\.?[0-9]*|#0?\.[0-9]+)(\s+[:#@]\S+)*$"), _EXTRAS, "keywords", is_sure=True),
    Sign(re.compile(r"([0-9]+[.)、]|\([0-9]+\)|#[0-9]+)\s"), _LABEL, "kaldi", fewest=2),
    Sign(re.compile(r"[0-9]+[、)）]|[\[(<【]([A-Z][a-z]+|[\w -]*[0-9])[\])>】]"), _LABEL, fewest=2),
    Sign(re.compile(r"[*%][A-Za-z]{3}:\s"), _LABEL),
    # If a line has a whole sentence, from its capital to its full stop, the rest of the line is not speech.
    Sign(re.compile(rf"([a-z][\w.-]*[ ,]+|[A-Z]{{3,}} +|[\[<][^\s\]>]+[\]>] *){_SENTENCE}$"), _LABEL, fewest=2),
    Sign(re.compile(rf"([\w.-]+ - |>> *[\w ]+: |[0-9]+ +[0-9]+ +){_SENTENCE}$"), _LABEL, fewest=2),
    Sign(re.compile(r".*[.!?] +([\[(]?([0-9]+\.[0-9]+|[a-z]+[0-9]+)[\])]?|<\w+>|# [^#]*)$"), _ID, fewest=2),
    Sign(re.compile(r".*\w\w \| \w\w.*[^|]$|\| "), _COLUMNS, fewest=2),
    Sign(re.compile(r".*\w\.(wav|flac|mp3)\s"), _ID),
    Sign(re.compile(r".*[^\W\d]:[0-9]+\.[0-9]+$"), _EXTRAS),
    Sign(cells.SPEAKER, _LABEL, "labelled", fewest=2),
    Sign(re.compile(r"▁\S*\s"), message("sign-pieces", "the pieces of a BPE model")),
]
_AFTER_KEYS = [
    Sign(re.compile(r"[0-9]+\.[0-9]+$|\[ +[-0-9]"), message("sign-numbers", "only numbers after the key")),
    Sign(re.compile(rf"[0-9]+ +{_SENTENCE}$"), _LABEL, fewest=2),
]
_OPENINGS = [
    (re.compile(r"<\?xml|<!DOCTYPE|<(tt|SAMI|sami|speak|Trans|TEI)[ >]"), _MARKUP),
    (re.compile(r"\[Script Info\]|\[Events\]|Dialogue: "), message("sign-ass", "the fields of ASS subtitles")),
    (re.compile(r"#!MLF!#|@UTF8|@Begin|\\data\\|%YAML"), message("sign-header", "the header of another format")),
]
_SURE = [sign for sign in _SIGNS if sign.is_sure]
# These are quick searches of a whole block, for the few lines that are worth matching against each sure sign.
_IN_SENTENCES = [
    r"\n[ \t]*+[^ \t\n0-9_/\\|<\[{(.:-]*+(?:[^ \n.]|\.\w)",
    r":(?<= :)[0-9]",
    r"#(?<= #)[0-9.]",
    r"\)\n",
    "</",
]
_AMONG_KEYS = [r"\n(?:[<\[{(]|[^ \t\n|]*+\|)", "-->"]
_SEARCHES = {"plain": _IN_SENTENCES, "keywords": _IN_SENTENCES, "kaldi": _AMONG_KEYS, "labelled": _AMONG_KEYS}
# One such line may be a sentence, but several together are not.
_SUSPECT = [
    Sign(re.compile(r"[a-z]{3,}-?[0-9]+ +(?![a-zü]+[1-5]\b)\S|[a-z]+(-[a-z]+)*-[a-z] +[A-Z]"), KEY, "kaldi"),
    Sign(re.compile(r"[A-Z][A-Z0-9_]+: "), _LABEL, "labelled"),
    Sign(re.compile(rf".*\((?:{_KEY})\)$"), _ID, "trn"),
    Sign(re.compile(r"<.*</\w+>"), _MARKUP),
]
_RUN, _RUN_LINES = 3, 12  # Three odd lines within twelve lines show that the file has another layout.


def refuse_other_format(file: str, number: int, first: str) -> None:
    for pattern, seen in _OPENINGS:
        if pattern.match(first):
            raise structure_error(file, number, first, seen)


def refuse_structure(file: str, numbers: Sequence[int], texts: Sequence[str], layout: str) -> None:
    """`texts` are what `layout` takes for the first transcripts."""
    for sign in _SIGNS + _AFTER_KEYS * (layout == "kaldi"):
        found = [at for at, text in enumerate(texts) if sign.pattern.match(text[:1_000])]
        if len(found) >= max(sign.fewest, len(texts) * (0.2 if sign.is_sure else 0.5)):
            other = sign.layout if layout in ("plain", "stamped") else None
            raise structure_error(file, numbers[found[0]], texts[found[0]], sign.seen, other, layout)


def odd_lines(file: str, text: str, first_line: int, layout: str) -> dict[int, Message]:
    """The lines that are surely of another layout. If several are close together, the file is refused.

    Only the layouts that would take any line for a record need this.
    """
    text = f"\n{text}\n"
    matches = (match for search in _SEARCHES.get(layout, ()) for match in re.finditer(search, text))
    starts = {text.rfind("\n", 0, match.start() + 1) for match in matches}
    own = (layout, "stamped") if layout == "labelled" else (layout,)
    signs = [sign for sign in (*_SURE, *_SUSPECT) if sign.layout not in own]
    odd: dict[int, Message] = {}
    run: list[_OddLine] = []
    number, counted = first_line, 0
    for start in sorted(starts):
        number, counted = number + text.count("\n", counted, start), start
        line = text[start + 1 : text.index("\n", start + 1)].strip()[:1_000]
        if not (sign := next((sign for sign in signs if sign.pattern.match(line)), None)):
            continue
        if sign.is_sure:
            odd[number] = message(
                "record-unlike",
                "unlike the other lines, it has {seen}; to read it too, choose the layout `{layout}` "
                "(`--layout {layout}`)",
                seen=sign.seen,
                layout=layout,
            )
        run = [*run[1 - _RUN :], _OddLine(number, line, sign)]
        if len(run) == _RUN and number - run[0].number < _RUN_LINES:
            number, line, sign = run[0]
            raise structure_error(file, number, line, sign.seen, sign.layout if layout == "plain" else None, layout)
    return odd


def refuse_phone_labels(file: str, number: int, lines: Sequence[str]) -> None:
    labels = [match[3] for match in map(_SEGMENT.fullmatch, lines) if match and not re.search(r"[^-+\d.\s]", match[4])]
    if len(labels) >= max(2, 0.75 * len(lines)) and mostly(_PHONE_LABEL.fullmatch, labels):
        problem = message(
            "structure-phones",
            "these are phones with their times, not a transcript: {line}. Give the files that hold the words. "
            "If these are words, save them without the times.",
            line=quote(lines[0], 60),
        )
        raise file_error(file, problem, number)


def has_running_times(lines: Sequence[str]) -> bool:
    """Small whole numbers could be spoken, unless each line starts where the line before it has ended."""
    spans = [match for match in map(_SEGMENT.fullmatch, lines) if match]
    return sum(one[2] == other[1] for one, other in pairwise(spans)) >= max(1, (len(lines) - 1) / 2)


def is_lexicon(lines: Sequence[str]) -> bool:
    entries = [re.sub(r"(?<=\s)[0-9]+\.[0-9]+\s", "", line).split() for line in lines]
    sounds = [" ".join(phones) for word, *phones in entries if _may_be_spoken_as(word, phones)]
    is_enough = len(sounds) > 1 or any(map(str.isdigit, "".join(sounds)))
    return is_enough and len(sounds) >= 0.75 * len(lines) and cells.are_phones(sounds)


def _may_be_spoken_as(word: str, phones: list[str]) -> bool:
    if cells.is_key(word) or cells.has_tone(word) or not phones or word in phones:
        return False
    if cells.UNSPACED.match(word):
        return len(word) <= len(phones)
    if len(phones) == 1:
        return not phones[0].isascii()
    return len(word) > 2 and not word.istitle() and 0.5 * len(word) <= len(phones) <= 2 * len(word)


def structure_error(
    file: str, number: int, line: str, seen: Message, other: str | None = None, layout: str = "plain"
) -> InputError:
    problem = message(
        "structure-seen",
        "this does not look like a transcript alone, because it has {seen}: {line}.",
        seen=seen,
        line=quote(line, 60),
    )
    remedy = (
        message("structure-other", "Choose the layout `{layout}` to leave that part as it is.", layout=other)
        if other
        else message("structure-convert", "Save the transcripts one a line, or choose the layout `table` and a column.")
    )
    whole = message("structure-spoken", "If all of this is spoken, choose the layout `{layout}`.", layout=layout)
    flag = message("flags-layout", "--column or --layout")
    return file_error(file, sentences(problem, remedy, whole), number, flag)
