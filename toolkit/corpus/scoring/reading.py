"""Reads the references and the hypotheses. Each side is evidence of how the other is laid out."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from ...errors import InputError, file_error
from ...files.corpus.cells import TEXT_NAMES
from ...files.corpus.corpus import Corpus
from ...files.corpus.in_memory import LinesInMemory
from ...files.corpus.parquet import is_parquet
from ...files.corpus.recogs import is_recogs, read_recogs
from ...files.corpus.utterances import Transcripts, column_names, read_transcripts
from ...files.corpus.workbook import is_workbook
from ...files.source import explained_os_errors
from ...messages import message
from .pairing import Pairing, in_one_file, keys_in_common, paired

_OF_TEXT = r"[ _-](text|str|sentence|transcript(ion)?)"
_HYPOTHESIS = re.compile(
    rf"(hyps?|hypothes[ie]s|preds?|predictions?|predicted|recogni[sz]ed|decoded|asr|识别结果)({_OF_TEXT})?"
)
_TRUTH = r"(refs?|references?|ground[ _-]?truth|truth|gold|参考文本)"
# The best come first. A voice's test set has its prompt under ref_text, beside the text.
_REFERENCE = [re.compile(_TRUTH), TEXT_NAMES[0], re.compile(_TRUTH + _OF_TEXT), TEXT_NAMES[1]]
_BESIDE_A_HYPOTHESIS = re.compile(r"(targets?|labels?)")
_UNMISTAKABLE = ("jsonl", "json", "srt", "vtt", "trn", "stm")
_HYPOTHESIS_FLAGS = message("flags-hypothesis", "--hypothesis-column or --hypothesis-layout")


class Side(NamedTuple):
    """The references or the hypotheses, and what the user has said of them. What is None is recognised."""

    corpus: Corpus | Transcripts | None  # None for hypotheses that stand beside their references
    layout: str | None = None
    column: str | None = None


def read_pairs(references: Side, hypotheses: Side, by_position: bool = False) -> Pairing:
    with ExitStack() as copies:
        first, second = (
            side._replace(corpus=copies.enter_context(_rereadable(side.corpus)))
            if isinstance(side.corpus, Corpus)
            else side
            for side in (references, hypotheses)
        )
        if recogs := _as_recogs(first if second.corpus is None else second, "hyp"):
            second = Side(recogs)
        if recogs := _as_recogs(first, "ref"):
            first = Side(recogs)
        first = first._replace(column=first.column or _reference_column(first))
        if second.corpus is None:
            return _one_file(first, second.column)
        said = _attempt(first)
        heard = _hypotheses(second, references, said)
        if first.layout is None and not _are_paired_by_key(said, heard):
            keyed = _attempt(first._replace(layout="kaldi")) if _has_keys(heard) else said
            said = keyed if _are_paired_by_key(keyed, heard) else said
    if isinstance(said, InputError):
        raise said
    if isinstance(heard, InputError):
        is_about_layout = heard.flag and re.search("--layout|--column", heard.flag)
        raise InputError(heard.message, _HYPOTHESIS_FLAGS if is_about_layout else heard.flag)
    return paired(said, heard, by_position, is_layout_chosen=bool(references.layout or hypotheses.layout))


def _as_recogs(side: Side, field: Literal["ref", "hyp"]) -> Transcripts | None:
    corpus = side.corpus
    if not isinstance(corpus, Corpus) or isinstance(corpus, LinesInMemory) or side.layout or not corpus.is_one_file:
        return None
    file = corpus.files[0]
    return read_recogs(file, field) if not (is_parquet(file) or is_workbook(file)) and is_recogs(file) else None


def _one_file(references: Side, column: str | None) -> Pairing:
    corpus = references.corpus
    if not (isinstance(corpus, Corpus) and (column := column or _hypothesis_column(references))):
        problem = message(
            "score-no-hypotheses",
            "There are no hypotheses. Give them as a second file, or as a column beside the references, such as "
            "pred_text. If that column has another name, name it.",
        )
        raise InputError(problem, "--hypothesis-column")
    said = read_transcripts(corpus, references.layout, references.column)
    heard = read_transcripts(corpus, references.layout, column)
    if said.source.column == heard.source.column:
        problem = message(
            "score-same-column",
            "the column {column!q} would be scored against itself. Name the column of the references, or give them "
            "as the first file.",
            column=column,
        )
        raise file_error(corpus.name, problem, flag="--column")
    return in_one_file(said, heard)


def _hypotheses(own: Side, references: Side, said: Transcripts | InputError) -> Transcripts | InputError:
    """What the user has said of the references holds for the hypotheses too, where it suits them."""
    column = own.column or _hypothesis_column(own)
    recognised = _attempt(own._replace(column=column))
    if own.layout or (isinstance(recognised, Transcripts) and recognised.source.layout in _UNMISTAKABLE):
        is_the_same = not (references.column and column is None)
        alike = recognised if is_the_same else _attempt(own._replace(column=references.column))
        return alike if isinstance(alike, Transcripts) else recognised
    if references.layout or references.column:
        alike = _attempt(Side(own.corpus, references.layout, column or references.column))
        is_better = isinstance(recognised, InputError) or not _has_keys(said) or _are_paired_by_key(said, alike)
        if isinstance(alike, Transcripts) and is_better:
            return alike
    if _has_keys(said) and not _are_paired_by_key(said, recognised):
        keyed = _attempt(own._replace(layout="kaldi"))
        return keyed if _are_paired_by_key(said, keyed) else recognised
    return recognised


def _attempt(side: Side) -> Transcripts | InputError:
    assert side.corpus
    try:
        return read_transcripts(side.corpus, *side[1:]) if isinstance(side.corpus, Corpus) else side.corpus
    except InputError as error:
        return error


def _has_keys(side: Transcripts | InputError) -> bool:
    return isinstance(side, Transcripts) and side.has_keys


def _are_paired_by_key(said: Transcripts | InputError, heard: Transcripts | InputError) -> bool:
    if isinstance(said, InputError) or isinstance(heard, InputError):
        return False
    return 2 * keys_in_common(said, heard) > min(len(said.utterances), len(heard.utterances))


def _names(side: Side) -> Mapping[str, str]:
    """Each name that may be a column's, by its lower case."""
    if not isinstance(side.corpus, Corpus) or side.layout not in (None, "table", "jsonl"):
        return {}
    if isinstance(side.corpus, LinesInMemory) and side.layout is None:
        return {}
    return {name.lower(): name for name in column_names(side.corpus)}


def _hypothesis_column(side: Side) -> str | None:
    return _confirmed(side, [name for lower, name in _names(side).items() if _HYPOTHESIS.fullmatch(lower)])


def _reference_column(side: Side) -> str | None:
    """None leaves it to the usual recognition, which knows neither `ref` nor that `pred_text` is no reference."""
    names = _names(side)
    has_hypotheses = any(map(_HYPOTHESIS.fullmatch, names))
    if not (has_hypotheses or any(re.match(_TRUTH, name) for name in names)):
        return None
    others = [name for name in names if not _HYPOTHESIS.fullmatch(name)]
    patterns = [*_REFERENCE, *[_BESIDE_A_HYPOTHESIS] * has_hypotheses]
    return _confirmed(side, [names[name] for pattern in patterns for name in others if pattern.fullmatch(name)])


def _confirmed(side: Side, names: list[str]) -> str | None:
    """The first name that really is a column's, and not a word of some sentence."""
    for name in names:
        assert isinstance(side.corpus, Corpus)
        try:
            if name in next(side.corpus.sections(side.layout, name)).layout.columns:
                return name
        except InputError:
            continue
    return None


@contextmanager
def _rereadable(corpus: Corpus) -> Iterator[Corpus]:
    """A pipe can be read only once, so it is copied to a file."""
    file = corpus.files[0]
    with explained_os_errors(file.path or file.name):
        is_pipe = file.path is None or file.path.is_fifo() or file.path.is_char_device()
    if not is_pipe or isinstance(corpus, LinesInMemory):
        yield corpus
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, "transcripts")
        with explained_os_errors(file.name), copy.open("wb") as target, file.open() as pipe:
            shutil.copyfileobj(pipe, target)
        yield replace(corpus, files=(replace(file, path=copy, label=file.name),))
