"""What a whole corpus loses."""

from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..arguments import listed, require_executor
from ..corpus.coverage.comparison import Comparison as Comparison
from ..corpus.coverage.exports import write_unknowns as write_unknowns
from ..corpus.coverage.measuring import Measurement as Measurement
from ..corpus.coverage.measuring import measure_into as measure_into
from ..corpus.coverage.measuring import measuring as measuring
from ..corpus.coverage.report import CoverageReport as CoverageReport
from ..corpus.coverage.scheme_coverage import SchemeCoverage as SchemeCoverage
from ..corpus.coverage.tally import NO_FIX as NO_FIX
from ..corpus.coverage.tally import RARE as RARE
from ..corpus.processes import collect_rarely as collect_rarely
from ..corpus.processes import process_pool as process_pool
from ..files.corpus.blocks import CorpusFile as CorpusFile
from ..files.corpus.corpus import Corpus as Corpus
from ..files.corpus.in_memory import GivenCorpus, corpus_from
from ..files.corpus.layouts import LAYOUTS as LAYOUTS
from ..files.corpus.summary import preview as preview
from ..models.tokenizer import Tokenizer

if TYPE_CHECKING:
    from concurrent.futures import Executor


def measure_coverage(
    corpus: GivenCorpus,
    tokenizers: Tokenizer | Iterable[Tokenizer],
    *,
    layout: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    executor: "Executor | None" = None,
) -> CoverageReport:
    """Count what a corpus loses under each tokenizer.

    Args:
        corpus: A path to a file of transcripts or to a folder of them, or a list of `Path`s. Or the lines themselves,
            as a list, an iterator or a pandas Series of strings.
        tokenizers: One or several. They may belong to different models.
        layout: How the transcripts are laid out, such as `plain`, `kaldi` or `jsonl`. By default a file's layout is
            recognised, and each line in memory is one transcript.
        column: The transcript's header, JSON key, or position from 1, such as `"2"`. By default it is recognised.
        encoding: The encoding of the corpus's files, if it is not UTF-8.
        executor: Where the work runs: any executor of `concurrent.futures` or of a Dask client. By default, here.

    >>> report = measure_coverage(["打开台灯", "打開台灯"], [Tokenizer("cjkchar")])
    >>> report.as_json()[0]["lines_affected"]
    1
    """
    require_executor(executor)
    chosen = listed(Tokenizer, "tokenizers", tokenizers)
    reports = measuring(corpus_from(corpus, layout, column, encoding), chosen, layout, column, executor)
    return deque(reports, maxlen=1)[0]
