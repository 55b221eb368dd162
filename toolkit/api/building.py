"""A new vocab from a corpus."""

from numbers import Integral

from ..arguments import require, require_paths
from ..corpus.building.suggestion import suggested_scheme as suggested_scheme
from ..corpus.building.vocab import Build as Build
from ..corpus.building.vocab import BuiltVocab
from ..corpus.building.vocab import buildable as buildable
from ..files.corpus.in_memory import GivenCorpus, corpus_from
from ..files.source import StrPath


def build_vocab(
    corpus: GivenCorpus,
    folder: StrPath,
    scheme: str,
    *,
    size: int | None = None,
    hold_out: bool = True,
    overwrite: bool = False,
    layout: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
) -> BuiltVocab:
    """Make a character vocab or a SentencePiece model from a corpus, as the scheme's toolkit lays it out.

    Args:
        corpus: A path to a file of transcripts or to a folder of them, or a list of `Path`s. Or the lines themselves,
            as a list, an iterator or a pandas Series of strings.
        folder: Where the files are written. `open_model` opens it.
        scheme: Such as `wav2vec2`, `cjkchar` or `bpe`.
        size: The number of pieces of a SentencePiece model, 500 if it is not given.
        hold_out: Whether to build a twin too, without a tenth of the lines, for `measure_coverage` to compare on
            those. The files themselves are always built from all lines.
        overwrite: Whether files of the same names may be replaced.
        layout: How the transcripts are laid out, such as `plain`, `kaldi` or `jsonl`. By default a file's layout is
            recognised, and each line in memory is one transcript.
        column: The transcript's header, JSON key, or position from 1, such as `"2"`. By default it is recognised.
        encoding: The encoding of the corpus's files, if it is not UTF-8.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     list(build_vocab(["HELLO WORLD"], folder, "wav2vec2").files)
    ['vocab.json', 'vocabscope-build.json']
    """
    require(Integral | None, size=size)
    require(bool, hold_out=hold_out, overwrite=overwrite)
    require_paths(folder=folder)
    build = Build(scheme, None if size is None else int(size), hold_out)
    return build.write(corpus_from(corpus, layout, column, encoding), layout, column, folder, overwrite)
