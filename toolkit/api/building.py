"""A new vocab from a corpus."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, file_error
from ..files.corpus.corpus import Corpus, CorpusPaths
from ..files.output import refuse_overwriting
from ..files.saving import existing_file, save_folder
from ..files.source import StrPath
from ..messages import message

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..corpus.building.vocab import Build, BuiltVocab


def build_vocab(
    corpus: CorpusPaths,
    folder: StrPath,
    scheme: str,
    *,
    size: int | None = None,
    hold_out: bool = True,
    overwrite: bool = False,
    layout: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
) -> "BuiltVocab":
    """Make a character vocab or a SentencePiece model from a corpus, as the scheme's toolkit lays it out.

    Args:
        corpus: A file of transcripts, compressed or not, a folder of them, or a list of several.
        folder: Where the files are written. `open_model` opens it.
        scheme: Such as `wav2vec2`, `cjkchar` or `bpe`.
        size: The number of pieces of a SentencePiece model, 500 if it is not given.
        hold_out: Whether to build a twin too, without a tenth of the lines, for `measure_coverage` to compare on
            those. The files themselves are always built from all lines.
        overwrite: Whether files of the same names may be replaced.
        layout, column: Where the transcript is, if recognition is wrong.
        encoding: The corpus's encoding, if it is not UTF-8.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     list(build_vocab("vocab/punc-list.txt", folder, "wav2vec2").files)
    ['vocab.json', 'vocabscope-build.json']
    """
    build, source = new_build(scheme, size), Corpus.of(corpus, encoding)
    refuse_overwriting([Path(folder, name) for name in build.file_names], source.paths)
    if (taken := existing_file(folder, build.file_names)) and not overwrite:
        problem = message("build-exists", "this file exists. Name another folder, or allow it to be replaced.")
        raise InputError(file_error(str(taken), problem).message, "--overwrite")
    built = carry_out(build, source, layout, column, hold_out)
    save_folder(built.files, folder, overwrite)
    return built


# For the page and the commands. NumPy is imported only when a vocab is built.


def buildable() -> dict[str, bool]:
    from ..corpus.building import vocab

    return vocab.buildable()


def new_build(scheme: str, size: int | None) -> "Build":
    from ..corpus.building.vocab import Build

    return Build(scheme, size)


def carry_out(
    build: "Build",
    corpus: Corpus,
    layout: str | None,
    column: str | None,
    hold_out: bool,
    advance: Callable[[int, float], None] = lambda lines, progress: None,
    executor: "Executor | None" = None,
) -> "BuiltVocab":
    build.read(corpus.name, corpus.batches(layout, column), advance)
    return build.finish(hold_out, executor)
