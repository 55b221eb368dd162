"""A model's files again, with the tokens that a corpus needs."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..corpus.extending.candidates import Candidate as Candidate
from ..corpus.extending.candidates import find_candidates
from ..corpus.extending.extension import WORDS_FILE as WORDS_FILE
from ..corpus.extending.extension import Extension as Extension
from ..corpus.extending.extension import checkpoint_changes, lexicon_lines, resized
from ..errors import InputError
from ..files.corpus.corpus import Corpus, CorpusPaths
from ..files.model.members import Member
from ..files.model.model_files import ModelFiles, Role, parse
from ..files.saving import save_folder
from ..files.saving import save_zip as save_zip
from ..files.source import Source, StrPath
from ..messages import message
from ..models.tokenizer import Tokenizer
from ..pipeline.parts.extender import Extender
from ..pipeline.parts.matcher import Matcher
from ..pipeline.scheme import Scheme
from .coverage import CoverageReport, measuring

if TYPE_CHECKING:
    from concurrent.futures import Executor


def extend_vocab(
    corpus: CorpusPaths,
    folder: StrPath,
    tokenizer: Tokenizer,
    *,
    min_count: int = 1,
    layout: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    executor: "Executor | None" = None,
) -> Extension:
    """Write a model's files again, with the tokens that a corpus needs and that no fix can replace.

    Args:
        corpus: A file of transcripts, compressed or not, a folder of them, or a list of several.
        folder: Where the files go. No file that is there is written over.
        tokenizer: The model, under its scheme.
        min_count: Leave out what the corpus has less often than this.
        layout, column, encoding, executor: As for `measure_coverage`.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as place:
    ...     corpus = pathlib.Path(place, "corpus.txt")
    ...     _ = corpus.write_text("Hello ж", encoding="utf-8")
    ...     extend_vocab(corpus, pathlib.Path(place, "new"), Tokenizer("wav2vec2")).as_json()["added"]
    ['Ж']
    """
    if type(min_count) is not int or min_count < 1:
        raise InputError(message("extend-count", "The minimum count must be a whole number from 1."), "--min-count")
    tokenizer.require_files(exact=True)
    reports = measuring(Corpus.of(corpus, encoding), [tokenizer], layout, column, executor, every_unknown=True)
    report = deque(reports, maxlen=1)[0]
    found = candidates(tokenizer, report)
    result = extension(tokenizer, [each for each in found if each.count >= min_count])
    save_folder(result.files, folder)
    return replace(result, candidates=found)


# For the page and the command.


def candidates(tokenizer: Tokenizer, report: CoverageReport) -> list[Candidate]:
    return find_candidates(tokenizer.scheme, report.parts[0].tally)


def extension(tokenizer: Tokenizer, chosen: Sequence[Candidate]) -> Extension:
    """The files, in memory. They have been opened again, and found to keep every id."""
    model, extender = tokenizer.model, tokenizer.scheme.part(Extender)
    tokens, words = ([each.text for each in chosen if each.is_word == wanted] for wanted in (False, True))
    configs = {member.path: member.source() for member in model.configs if not member.is_weights}
    sources, names = _sources(tokenizer.scheme), _names(tokenizer)
    files = {path: source.data for path, source in configs.items()}
    files |= {names[role]: source.data for role, source in sources.items()}
    stated = model._claim.output_size if model._claim else None
    added, size = extender.new_ids(tokens), extender.next_id + len(tokens)
    if tokens:
        if objection := extender.objection(configs):
            raise extender.refusal(objection)
        changed = {names[role]: data for role, data in extender.written(tokens).items()}
        for path, config in configs.items():
            if stated and stated.value < size and config.name == stated.origin:
                current = Source(config.name, changed[path]) if path in changed else config
                changed[path] = resized(current, stated.value, size)
        added = _verified(tokenizer, _reopened(tokenizer, changed), tokens)
        files |= changed
    if words:
        files[WORDS_FILE] = lexicon_lines(words)
    changes = checkpoint_changes(extender, added, stated.value if stated else None)
    return Extension(added, size, words, changes, [*chosen], files)


def _sources(scheme: Scheme) -> dict[Role, Source]:
    sources: dict[Role, Source] = {"vocab": scheme.vocab.source}
    if model := scheme.files.bpe_model:
        sources["bpe_model"] = model.pieces.source
    return sources


def _names(tokenizer: Tokenizer) -> dict[Role, str]:
    roles = tokenizer.model.roles if tokenizer.model._members else {}
    return {role: roles[role].path if role in roles else s.name for role, s in _sources(tokenizer.scheme).items()}


def _reopened(tokenizer: Tokenizer, changed: Mapping[str, bytes]) -> Scheme:
    model, scheme = tokenizer.model, tokenizer.scheme
    if not model._members:
        given = {
            role: parse(Source(name, changed[name]), role, scheme.vocab.format)
            for role, name in _names(tokenizer).items()
        }
        return type(scheme)(ModelFiles.of(scheme.files.given | given), scheme.chosen)
    new = {path: Member.of_bytes(path, data) for path, data in changed.items()}
    members = tuple(new.get(member.path, member) for member in model._members)
    assigned = {role: new.get(member.path, member) for role, member in model._assigned.items()}
    return Tokenizer(scheme.name, replace(model, _members=members, _assigned=assigned)).scheme


def _verified(tokenizer: Tokenizer, new: Scheme, tokens: list[str]) -> dict[str, int]:
    """The ids of the new tokens."""
    old = tokenizer.scheme
    extender = old.part(Extender)
    kept = old.vocab.id_of.keys() - {entry.text for entry in extender.disambiguation}
    clean_runs = [run for run in map(old.run, old.part(Matcher).typical) if not run.lost]
    if (
        any(new.vocab.id_of.get(text) != old.vocab.id_of[text] for text in kept)
        or any(new.ids(new.run(run.text)) != old.ids(run) for run in clean_runs)
        or {new.vocab.id_of.get(text) for text in tokens} != {*extender.new_ids(tokens).values()}
    ):
        raise extender.refusal(
            message("extend-unsafe", "The new files would change an old id, or would not give the new tokens theirs.")
        )
    return {text: new.vocab.id_of[text] for text in tokens}
