"""A corpus written again, with its transcripts mended."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..arguments import listed, require_executor, require_paths, text_pairs, wrong_type
from ..corpus.fixing.choices import OpenChoice as OpenChoice
from ..corpus.fixing.report import CHANGE_ACTIONS as CHANGE_ACTIONS
from ..corpus.fixing.report import FIX_CAUSES as FIX_CAUSES
from ..corpus.fixing.report import OWN_RULE as OWN_RULE
from ..corpus.fixing.report import FixReport as FixReport
from ..corpus.fixing.rules import Rule as Rule
from ..corpus.fixing.rules import preview_rules as preview_rules
from ..corpus.fixing.run import mend_in_memory
from ..corpus.fixing.run import mending as mending
from ..errors import InputError
from ..files.corpus.in_memory import GivenCorpus, corpus_from
from ..files.source import StrPath
from ..messages import message
from ..models.tokenizer import Tokenizer

if TYPE_CHECKING:
    from concurrent.futures import Executor

Pairs = Mapping[str, str] | Iterable[tuple[str, str]]


def fix_corpus(
    corpus: GivenCorpus,
    output: StrPath | None = None,
    tokenizer: Tokenizer | None = None,
    *,
    rejects: StrPath | None = None,
    changes: StrPath | None = None,
    only: Collection[str] | None = None,
    replace: Pairs | None = None,
    replace_words: Pairs | None = None,
    choose: Pairs | None = None,
    layout: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    executor: "Executor | None" = None,
) -> FixReport:
    """Write a corpus again, with the fixes that `Tokenizer.encode` gives each transcript.

    Args:
        corpus: A path to a file of transcripts or to a folder of them, or a list of `Path`s. Or the lines themselves,
            as a list, an iterator or a pandas Series of strings. It is never changed.
        output: The new corpus. It is compressed if its name ends in `.gz`, `.bz2`, `.xz` or `.zst`. For a folder or
            several files it is a new folder, or a `.zip`. For lines in memory it may be left out. The report's
            `mended` then has a new line for each old one: as a Series with the same index, or else as a list.
        tokenizer: The one for which the text is mended. It must be given.
        rejects: A place like `output` for the lines that cannot be wholly mended. With none, they stay, mended in part.
        changes: A CSV file for every changed line, before and after.
        only: The causes to fix, such as `["case"]`. None means all.
        replace: Your own rules, from a text to its replacement. They are applied first, in their order.
        replace_words: More rules, which match only whole words. They follow those of `replace`.
        choose: A reading for each kind of open choice, such as `{"year": "year", "z. B.": "zum Beispiel"}`.
        layout: How the transcripts are laid out, such as `plain`, `kaldi` or `jsonl`. By default a file's layout is
            recognised, and each line in memory is one transcript.
        column: The transcript's header, JSON key, or position from 1, such as `"2"`. By default it is recognised.
        encoding: The encoding of the corpus's files, if it is not UTF-8. The output has the same.
        executor: Where the work runs: any executor of `concurrent.futures` or of a Dask client. By default, here.

    >>> fix_corpus(["Good day!", None, "HELLO"], tokenizer=Tokenizer("wav2vec2")).mended
    ['GOOD DAY', None, 'HELLO']
    """
    if isinstance(output, Tokenizer):
        raise InputError(
            message(
                "fix-tokenizer-second", "The second argument is the output. Write fix_corpus(lines, tokenizer=...)."
            )
        )
    if not isinstance(tokenizer, Tokenizer):
        raise wrong_type("tokenizer", "Tokenizer", tokenizer)
    require_paths(output=output, rejects=rejects, changes=changes, optional=True)
    require_executor(executor)
    options: dict[str, Any] = {
        "rejects": rejects,
        "changes": changes,
        "only": None if only is None else listed(str, "only", only),
        "rules": [Rule.checked(*pair) for pair in text_pairs("replace", replace)]
        + [Rule.checked(*pair, whole_words=True) for pair in text_pairs("replace_words", replace_words)],
        "choose": text_pairs("choose", choose),
        "layout": layout,
        "column": column,
        "executor": executor,
    }
    source = corpus_from(corpus, layout, column, encoding)
    if output is None:
        return mend_in_memory(source, tokenizer, **options)
    return deque(mending(source, tokenizer, output, **options), maxlen=1)[0]
