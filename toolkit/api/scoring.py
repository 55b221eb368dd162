"""What the errors of a recogniser owe to formatting and to its vocab."""

import os
import sys
from collections.abc import Mapping, Sized
from typing import TYPE_CHECKING, Any

from ..arguments import is_iterable, require, require_executor
from ..corpus.scoring.floor import Remedy as Remedy
from ..corpus.scoring.floor import why_no_scheme as why_no_scheme
from ..corpus.scoring.pairing import likeness_to_hypotheses as likeness_to_hypotheses
from ..corpus.scoring.reading import Side as Side
from ..corpus.scoring.reading import read_pairs as read_pairs
from ..corpus.scoring.score import Score as Score
from ..corpus.scoring.score import batches_of as batches_of
from ..corpus.scoring.score import scored as scored
from ..corpus.scoring.tally import ScoredLine as ScoredLine
from ..files.corpus.in_memory import GivenCorpus, corpus_from
from ..files.corpus.utterances import keyed_in_memory
from ..languages import chosen_language
from ..models.tokenizer import Tokenizer

if TYPE_CHECKING:
    from concurrent.futures import Executor


def score(
    references: GivenCorpus | Mapping[Any, str | None],
    hypotheses: GivenCorpus | Mapping[Any, str | None] | None = None,
    tokenizer: Tokenizer | None = None,
    *,
    language: str | None = None,
    layout: str | None = None,
    column: str | None = None,
    hypothesis_layout: str | None = None,
    hypothesis_column: str | None = None,
    by_position: bool = False,
    encoding: str | None = None,
    executor: "Executor | None" = None,
) -> Score:
    """Count a recogniser's word errors as written, and then with case, punctuation and numbers ignored.

    Args:
        references: What was said. A path to a file of transcripts or to a folder of them, or a list of `Path`s. Or
            the lines themselves, as a list, an iterator or a pandas Series of strings, or as a dict from key to line.
        hypotheses: What the model wrote, in any of the same forms. Leave it out if the references' file holds both.
        tokenizer: The model, under its scheme. With it, the result has the words that the model cannot write.
        language: The language in which numbers are read, such as `de`. By default it is the model's, or else the one
            that the text shows.
        layout: How the references are laid out, such as `plain`, `kaldi` or `jsonl`. By default a file's layout is
            recognised, and each line in memory is one transcript. It holds for the hypotheses too, if it suits them.
        column: The references' header, JSON key, or position from 1, such as `"2"`. By default it is recognised.
        hypothesis_layout: The layout of the hypotheses, if it differs.
        hypothesis_column: The column of the hypotheses. By default it is one such as `pred_text`.
        by_position: Whether to pair the lines by position even though they have keys.
        encoding: The encoding of the files, if it is not UTF-8.
        executor: Where the work runs: any executor of `concurrent.futures` or of a Dask client. By default, here.

    >>> result = score(["We sold three boats."], ["WE SOLD 3 GOATS"], language="en")
    >>> [(each.step, each.errors) for each in result.steps]
    [('raw', 4), ('case', 2), ('punctuation', 2), ('numbers', 1)]
    """
    require(Tokenizer | None, tokenizer=tokenizer)
    require(str | None, language=language, layout=layout, column=column, encoding=encoding)
    require(str | None, hypothesis_layout=hypothesis_layout, hypothesis_column=hypothesis_column)
    require(bool, by_position=by_position)
    require_executor(executor)
    if not by_position and _are_series_in_different_orders(references, hypotheses):
        references, hypotheses = dict(references), dict(hypotheses)  # type: ignore[arg-type]
    said = _side(references, layout, column, encoding)
    heard = Side(None, None, hypothesis_column)
    if hypotheses is not None:
        heard = _side(hypotheses, hypothesis_layout, hypothesis_column, encoding, layout)
    return scored(
        read_pairs(said, heard, by_position), tokenizer, chosen_language(language) if language else "", executor
    )


def _side(given: Any, layout: str | None, column: str | None, encoding: str | None, other: str | None = None) -> Side:
    if isinstance(given, Mapping):
        return Side(keyed_in_memory(given))
    if is_iterable(given) and not isinstance(given, Sized | os.PathLike):
        given = [*given]  # It is read more than once.
    # With the references' layout `plain`, hypotheses that look like the names of files are lines too.
    return Side(corpus_from(given, layout or (other if other == "plain" else None), column, encoding), layout, column)


def _are_series_in_different_orders(one: Any, other: Any) -> bool:
    """Their labels are then keys. Pairing by position would be wrong if one of them has been sorted."""
    pandas = sys.modules.get("pandas")
    if not (pandas and isinstance(one, pandas.Series) and isinstance(other, pandas.Series)):
        return False
    are_alike = one.index.is_unique and len(one) == len(other) and {*one.index} == {*other.index}
    return bool(are_alike and not one.index.equals(other.index))
