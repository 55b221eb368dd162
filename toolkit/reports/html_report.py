"""One page to send: a result, with all that it was made from."""

from collections.abc import Iterable
from numbers import Integral
from pathlib import Path

from ..api.coverage import CoverageReport
from ..api.scoring import Score
from ..arguments import listed, require, require_paths
from ..errors import InputError
from ..files.source import StrPath
from ..messages import message
from ..models.model import Model
from ..models.tokenizer import Tokenizer
from . import pages as reports


def html_report(
    subject: Iterable[Tokenizer] | Model | CoverageReport | Score,
    *,
    lines: Iterable[str] = (),
    model_size: int | None = None,
    corpus: StrPath | None = None,
) -> str:
    """Make one self-contained HTML page, with the files, their hashes, the settings and the version.

    Args:
        subject: Tokenizers to compare, a model to check, or what `measure_coverage` or `score` returned.
        lines: The text on which the tokenizers are compared.
        model_size: For a check, the number of the model's outputs.
        corpus: The file that was measured, so that its hash can be given.

    >>> "打开" in html_report([Tokenizer("cjkchar")], lines=["打開"])
    True
    """
    require_paths(corpus=corpus, optional=True)
    require(Integral | None, model_size=model_size)
    texts = listed(str, "lines", lines)
    if isinstance(subject, CoverageReport):
        return reports.of_coverage(subject, None if corpus is None else Path(corpus))
    if isinstance(subject, Score):
        return reports.of_score(subject, None, None)
    if isinstance(subject, Model):
        return reports.of_check(subject, model_size)
    tokenizers = listed(Tokenizer, "subject", subject)
    if not (texts and tokenizers):
        raise InputError(
            message("report-subject", "Give tokenizers with lines of text, a model, or a measured corpus.")
        )
    return reports.of_comparison(tokenizers, [[each.encode(text) for each in tokenizers] for text in texts])
