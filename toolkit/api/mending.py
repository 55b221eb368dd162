"""A corpus written again, with its transcripts mended."""

import pickle
from collections import deque
from collections.abc import Collection, Generator, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from ..corpus.fixing.choices import OpenChoice as OpenChoice
from ..corpus.fixing.report import OWN_RULE as OWN_RULE
from ..corpus.fixing.report import Change as Change
from ..corpus.fixing.report import FixReport as FixReport
from ..corpus.fixing.rules import Rule as Rule
from ..corpus.fixing.rules import preview_rules as preview_rules
from ..diagnosis.fixes.doubts import settlement
from ..diagnosis.fixes.rules import FIX_RULES
from ..errors import InputError, choice_error
from ..files.corpus.corpus import Corpus, CorpusPaths
from ..files.output import refuse_overwriting
from ..files.source import StrPath
from ..messages import Message, message
from ..models.tokenizer import Tokenizer

if TYPE_CHECKING:
    from concurrent.futures import Executor

Pairs = Mapping[str, str] | Iterable[tuple[str, str]]

FIX_CAUSES: Mapping[str, Message] = {rule.cause: rule.action for rule in FIX_RULES}
# Every key that a report's `changes` may have.
CHANGE_ACTIONS: Mapping[str, Message] = {OWN_RULE: message("action-replace", "applying your own rules"), **FIX_CAUSES}


def fix_corpus(
    corpus: CorpusPaths,
    output: StrPath,
    tokenizer: Tokenizer,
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
        corpus: A file of transcripts, compressed or not, a folder of them, or a list of several. It is never changed.
        output: The new corpus. It is compressed if its name ends in `.gz`, `.bz2`, `.xz` or `.zst`. For a folder or
            several files it is a new folder, or a `.zip`.
        tokenizer: The one for which the text is mended.
        rejects: A place like `output` for the lines that cannot be wholly mended. With none, they stay, mended in part.
        changes: A CSV file for every changed line, before and after.
        only: The causes to fix, such as `["case"]`. None means all.
        replace: Your own rules, from a text to its replacement. They are applied first, in their order.
        replace_words: More rules, which match only whole words. They follow those of `replace`.
        choose: A reading for each kind of open choice, such as `{"year": "year", "z. B.": "zum Beispiel"}`.
        layout, column: Where the transcript is, if recognition is wrong.
        encoding: The corpus's encoding, if it is not UTF-8. The output has the same.
        executor: Any from `concurrent.futures`. With none, the corpus is mended in this thread.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     old, new = pathlib.Path(folder, "old.txt"), pathlib.Path(folder, "new.txt")
    ...     _ = old.write_text("Good day!")
    ...     fix_corpus(old, new, Tokenizer("wav2vec2")).lines_fixed, new.read_text()
    (1, 'GOOD DAY')
    """
    reports = mending(
        Corpus.of(corpus, encoding),
        tokenizer,
        output,
        rejects=rejects,
        changes=changes,
        only=only,
        rules=[Rule.checked(*pair) for pair in _pairs(replace)]
        + [Rule.checked(*pair, True) for pair in _pairs(replace_words)],
        choose=_pairs(choose),
        layout=layout,
        column=column,
        executor=executor,
    )
    return deque(reports, maxlen=1)[0]


# For the page and the commands.


def mending(
    corpus: Corpus,
    tokenizer: Tokenizer,
    output: StrPath,
    *,
    rejects: StrPath | None = None,
    changes: StrPath | None = None,
    only: Collection[str] | None = None,
    rules: Sequence[Rule] = (),
    choose: Sequence[tuple[str, str]] = (),
    layout: str | None = None,
    column: str | None = None,
    executor: "Executor | None" = None,
) -> Generator[FixReport, None, None]:
    """Yields the growing report. The files appear when it is exhausted; closing it leaves none."""
    from ..corpus.fixing.run import mend_corpus
    from ..corpus.fixing.transcripts import Treatment

    refuse_overwriting([output, rejects, changes], [*corpus.paths, *tokenizer.paths])
    tokenizer.require_files(exact=True)
    recipe = pickle.dumps(tokenizer.scheme.recipe())
    settled = tuple(settlement(kind, reading, tokenizer.text_language) for kind, reading in choose)
    treatment = Treatment(recipe, _causes(only), tuple(rules), settled, rejects is not None)
    yield from mend_corpus(corpus, treatment, tokenizer.setup, output, rejects, changes, layout, column, executor)


def _causes(only: Collection[str] | None) -> frozenset[str] | None:
    if only is None:
        return None
    causes = frozenset([only] if isinstance(only, str) else only)
    for cause in sorted(causes - CHANGE_ACTIONS.keys()):
        raise choice_error(message("a-fix", "kind of fix"), cause, CHANGE_ACTIONS)
    return causes


def _pairs(given: Pairs | None) -> list[tuple[str, str]]:
    pairs = [*(given.items() if isinstance(given, Mapping) else given or ())]
    if any(isinstance(pair, str) or [*map(type, pair)] != [str, str] for pair in pairs):
        raise InputError(message("rule-type", "A rule or a choice must be a pair of texts."))
    return pairs
