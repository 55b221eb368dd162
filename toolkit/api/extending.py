"""A model's files again, with the tokens that a corpus needs."""

from numbers import Integral
from typing import TYPE_CHECKING

from ..arguments import require, require_executor, require_paths
from ..corpus.coverage.measuring import measuring
from ..corpus.extending.candidates import Candidate as Candidate
from ..corpus.extending.extension import WORDS_FILE as WORDS_FILE
from ..corpus.extending.extension import Extension as Extension
from ..corpus.extending.extension import replaced_notice as replaced_notice
from ..corpus.extending.writing import candidates as candidates
from ..corpus.extending.writing import extend_into
from ..corpus.extending.writing import extension as extension
from ..corpus.extending.writing import replaced_letters as replaced_letters
from ..errors import InputError
from ..files.corpus.in_memory import GivenCorpus, corpus_from
from ..files.saving import save_zip as save_zip
from ..files.source import StrPath
from ..messages import message
from ..models.tokenizer import Tokenizer

if TYPE_CHECKING:
    from concurrent.futures import Executor


def extend_vocab(
    corpus: GivenCorpus,
    folder: StrPath,
    tokenizer: Tokenizer,
    *,
    min_count: int = 1,
    symbols: bool = False,
    layout: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    executor: "Executor | None" = None,
) -> Extension:
    """Write a model's files again, with the tokens that a corpus needs and that no fix can replace.

    Safetensors weights in the model's folder are written too, with a row for each new token.

    Args:
        corpus: A path to a file of transcripts or to a folder of them, or a list of `Path`s. Or the lines themselves,
            as a list, an iterator or a pandas Series of strings.
        folder: Where the files go. No file that is there is written over.
        tokenizer: The model, under its scheme.
        min_count: Leave out what the corpus has less often than this.
        symbols: Whether to add symbols such as `@` too. They are usually better written as words, or removed.
        layout: How the transcripts are laid out, such as `plain`, `kaldi` or `jsonl`. By default a file's layout is
            recognised, and each line in memory is one transcript.
        column: The transcript's header, JSON key, or position from 1, such as `"2"`. By default it is recognised.
        encoding: The encoding of the corpus's files, if it is not UTF-8.
        executor: Where the work runs: any executor of `concurrent.futures` or of a Dask client. By default, here.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     extend_vocab(["Hello ж"], folder, Tokenizer("wav2vec2")).as_json()["added"]
    ['Ж']
    """
    require(Tokenizer, tokenizer=tokenizer)
    require(Integral, min_count=min_count)
    require(bool, symbols=symbols)
    require_paths(folder=folder)
    require_executor(executor)
    if min_count < 1:
        raise InputError(message("extend-count", "The minimum count must be a whole number from 1."), "--min-count")
    source = corpus_from(corpus, layout, column, encoding)
    reports = measuring(source, [tokenizer], layout, column, executor, every_unknown=True)
    return extend_into(folder, tokenizer, reports, min_count, symbols)
