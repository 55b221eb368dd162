"""`score`."""

import os
import shlex
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from .. import InputError, Tokenizer
from ..api.catalog import ROLES
from ..api.coverage import LAYOUTS, Corpus
from ..code_names import named
from ..files.output import refuse_overwriting, whole_file
from ..languages import chosen_language
from ..messages import message, quote
from ..translation import translated
from .corpus import add_jobs_flag, given_corpus, workers
from .printing import columns, indented, padded, reports_aside, say, warn
from .shared import (
    Commands,
    add_command,
    add_report_flag,
    add_scheme_flags,
    exit_status,
    label,
    opened,
    paths_of,
    print_json,
    tokenizers,
)

if TYPE_CHECKING:
    from ..api.scoring import Remedy, Score, ScoredLine

_SHOWN, _SHOWN_LINES, _WIDTH, _MOST_ROWS = 10, 5, 100, 4
_FEW_PAIRS = 20_000  # They are scored before workers could start.
_OUTPUTS = {"extend": "extended-model", "fix": "mended-{}", "rule": "respelled-{}"}
_FILE_FLAGS = [str(role) for role in ROLES]
# The flags that `fix` and `extend` need to see the same model and text, by the names of their options.
_KEPT_FLAGS = {"added": "with", "left_out": "without"} | {
    name: name.replace("_", "-")
    for name in ("model", *_FILE_FLAGS, "set", "language", "format", "encoding", "encoding_of", "text_encoding")
}


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "score", score)
    parser.add_argument(
        "references", metavar="REFERENCES", help="what was said: a file or a folder, or - for standard input"
    )
    parser.add_argument(
        "hypotheses", nargs="?", metavar="HYPOTHESES", help="what the model wrote, unless the first file holds both"
    )
    parser.add_argument("--layout", choices=LAYOUTS, help="default: recognised")
    parser.add_argument("--column", help="the references' header, JSON key, or position from 1")
    parser.add_argument("--hypothesis-layout", choices=LAYOUTS, help="if it differs from that of the references")
    parser.add_argument("--hypothesis-column", help="default: one such as pred_text")
    parser.add_argument("--by-position", action="store_true", help="pair the lines in their order, and ignore keys")
    add_jobs_flag(parser)
    add_scheme_flags(parser)
    add_report_flag(parser)


def score(options: Namespace) -> int:
    """Show what a recogniser's word errors owe to formatting and to its vocab."""
    from ..api.scoring import Side, read_pairs, scored

    if options.references == options.hypotheses == "-":
        raise InputError(message("score-two-pipes", "Only one of the two can come from standard input."))
    language = chosen_language(options.language) if options.language else ""
    tokenizer = _tokenizer(options)
    chosen = [tokenizer] if isinstance(tokenizer, Tokenizer) else []
    said, heard = _corpus(options, options.references), options.hypotheses and _corpus(options, options.hypotheses)
    models = [Path(each) for each in options.model or ()]
    refuse_overwriting([options.report], [*said.paths, *(heard.paths if heard else ()), *paths_of(chosen), *models])
    with whole_file(options.report) if options.report else nullcontext() as page:
        pairing = read_pairs(
            Side(said, options.layout, options.column),
            Side(heard or None, options.hypothesis_layout, options.hypothesis_column),
            options.by_position,
        )
        with workers(options) if len(pairing.pairs) > _FEW_PAIRS else nullcontext() as executor:
            result = scored(pairing, tokenizer, language, executor)
        if page:
            from ..reports import pages  # Jinja is slow to import

            page.write(pages.of_score(result, said.paths[0], (heard or said).paths[0], chosen))
    with reports_aside(options.report):
        if options.json:
            print_json(result.as_json())
            for notice in result.notices:
                warn(notice)
        else:
            say(*_readable(result, options))
    is_wrong = bool(result.missing or result.extra or (result.unwritable and result.unwritable.words))
    return exit_status(options, is_wrong, *filter(None, [result.rests_on]))


def _corpus(options: Namespace, path: str) -> Corpus:
    return given_corpus(Namespace(**vars(options), corpus=[path]))


def _tokenizer(options: Namespace) -> Tokenizer | str | None:
    """For a model that we cannot follow, it gives the reason instead. The rest of the score needs no model."""
    from ..api.scoring import why_no_scheme

    if not any(getattr(options, name) for name in ("model", "scheme", "added", *_FILE_FLAGS)):
        return None
    if len(options.model or ()) > 1 or len(options.scheme or ()) > 1:
        raise InputError(message("score-one-model", "The hypotheses come from one model. Give one, and one scheme."))
    obstacle = None if options.scheme else why_no_scheme(opened(options, (options.model or [None])[0]))
    return obstacle or tokenizers(options, "coverage")[0]


def _readable(result: "Score", options: Namespace) -> Iterator[str]:
    for heading, source in (
        (message("score-references", "References"), result.references),
        (message("score-hypotheses", "Hypotheses"), result.hypotheses),
    ):
        yield message(
            "cli-score-read",
            "{side}: {file}, read as {layout}.",
            side=heading,
            file=source.name,
            layout=source.description,
        )
    yield message("cli-score-pairs", "{pairing}.", pairing=result.pairing)
    yield from (*result.notices, "", result.verdict)
    width = 2 + max(columns(step.title) for step in result.steps)
    for step in result.steps:
        yield f"  {padded(step.title, width)}{step.rate:7.1%}  {translated(step.counts)}"
    yield from _about_the_vocab(result, options)
    if result.confusions:
        yield from ("", message("score-confusions", "Commonest confusions"))
        yield from (
            f"  {each.times:>7,} × {quote(each.reference)} → {quote(each.hypothesis)}"
            for each in result.confusions[:_SHOWN]
        )
    if result.worst:
        yield from ("", message("cli-score-worst", "Worst lines, with the reference above the hypothesis"))
        for line in result.worst[:_SHOWN_LINES]:
            yield from _aligned(line)


def _about_the_vocab(result: "Score", options: Namespace) -> Iterator[str]:
    if result.setup is None:
        return
    yield from ("", label(result.setup.model, result.setup.scheme))
    yield from map(indented, filter(None, (*result.setup.basis.statements, result.vocab_verdict)))
    if not (found := result.unwritable):
        return
    for remedy, advice in found.remedies.items():
        words = [each for each in found.commonest if each.remedy == remedy][:_SHOWN]
        for each in words:
            reason = f"{translated(named(each.cause))}: {translated(each.message)}"
            yield f"  {each.times:>7,} × {quote(each.whole)}  {reason}"
        yield indented(advice)
        yield f"    {_command(result, options, remedy)}"


def _command(result: "Score", options: Namespace, remedy: "Remedy") -> str:
    assert result.setup and result.unwritable
    verb, *more = result.unwritable.command(remedy)
    source, given = result.references, Path(options.references)
    # A pipe has been used up, and no other command reads icefall's results.
    corpus = options.references if (given.is_file() or given.is_dir()) and source.layout != "recogs" else "REFERENCES"
    name = _OUTPUTS[remedy].format(Path(corpus).name)
    output = next(each for each in ("new-" * times + name for times in count()) if not os.path.lexists(each))
    flags = {flag: getattr(options, option) for option, flag in _KEPT_FLAGS.items()}
    flags |= source.told
    if result.setup.basis.kind != "files" or options.scheme:
        flags["scheme"] = result.setup.scheme
    listed = ((flag, [values] if isinstance(values, str) else values or ()) for flag, values in flags.items())
    words = [word for flag, values in listed for value in values for word in (f"--{flag}", value)]
    return shlex.join(["vocabscope", verb, corpus, output, *words, *more])


def _aligned(line: "ScoredLine") -> Iterator[str]:
    yield indented(line.heading)
    rows, used = [["", "", ""]], 0
    for column in line.columns:
        cells = (column.reference or "*", column.hypothesis or "*", "^" * column.is_error)
        width = 1 + max(map(columns, cells))
        if used and used + width > _WIDTH:
            rows, used = [*rows, ["", "", ""]], 0
        rows[-1], used = [row + padded(cell, width) for row, cell in zip(rows[-1], cells, strict=True)], used + width
        if len(rows) > _MOST_ROWS:
            rows[-1] = ["…"]
            break
    yield from (f"    {text}".rstrip() for row in rows for text in row)
