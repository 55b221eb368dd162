"""Writes a model's files again with new tokens, and proves that every old id is kept."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...files.model.model_files import ModelFiles, Role, parse
from ...files.saving import save_folder
from ...files.source import Source, StrPath
from ...files.vocab import ggml
from ...messages import message
from ...models.loading import as_loaded
from ...models.recognition import require_free_ids
from ...models.tokenizer import Tokenizer
from ...pipeline.parts.extender import Extender
from ...pipeline.parts.matcher import Matcher
from ...pipeline.scheme import Scheme
from ..coverage.report import CoverageReport
from .candidates import Candidate, find_candidates, find_replaced
from .checkpoint import checkpoint_for
from .extension import WORDS_FILE, Extension, lexicon_lines, resized


def extend_into(
    folder: StrPath, tokenizer: Tokenizer, reports: Iterator[CoverageReport], min_count: int, symbols: bool
) -> Extension:
    """Runs the measurement, and adds each candidate that the corpus has at least `min_count` times."""
    tokenizer.require_files(exact=True)
    tokenizer.require_ids()
    found = candidates(tokenizer, report := deque(reports, maxlen=1)[0])
    chosen = [each for each in found if each.count >= min_count and (symbols or not each.is_symbol)]
    result = extension(tokenizer, chosen)
    save_folder({**result.files, **result.weights}, folder)
    refusals = report.parts[0].refusals
    # Lines without tokens may need new ones, so nobody can say that the checkpoint needs no change.
    checkpoint = [] if refusals and not result.added else result.checkpoint
    letters = replaced_letters(tokenizer, report, found)
    return replace(result, candidates=found, replaced=letters, refusals=refusals, checkpoint=checkpoint)


def candidates(tokenizer: Tokenizer, report: CoverageReport) -> list[Candidate]:
    return find_candidates(tokenizer.scheme, report.parts[0].tally)


def replaced_letters(tokenizer: Tokenizer, report: CoverageReport, found: list[Candidate]) -> dict[str, str | None]:
    return find_replaced(tokenizer.scheme, report.parts[0].tally, found)


def extension(tokenizer: Tokenizer, chosen: Sequence[Candidate]) -> Extension:
    """The files, in memory. They have been opened again, and found to keep every id."""
    model, extender = tokenizer.model, tokenizer.scheme.part(Extender)
    tokens, words = ([each.text for each in chosen if each.is_word == wanted] for wanted in (False, True))
    configs = {member.path: member.source() for member in (*model.configs, *model.belongings) if not member.is_weights}
    sources, names = _sources(tokenizer.scheme), _names(tokenizer)
    files = {path: source.data for path, source in configs.items()}
    files |= {names[role]: source.data for role, source in sources.items() if not ggml.sizes_in(source.data)}
    stated = model.stated_size
    added, size = extender.new_ids(tokens), extender.next_id + len(tokens)
    if tokens:
        if objection := extender.objection(configs):
            raise extender.refusal(objection)
        require_free_ids(extender.vocab)
        changed = {names[role]: data for role, data in extender.written(tokens).items()}
        for path, config in configs.items():
            if stated and stated.value < size and config.name == stated.origin:
                current = Source(config.name, changed[path]) if path in changed else config
                changed[path] = resized(current, stated.value, size)
        added = _verified(tokenizer, _reopened(tokenizer, changed), tokens)
        files |= changed | extender.more_files(tokens)
    if words:
        files[WORDS_FILE] = lexicon_lines(words)
    changes, code, weights, is_unfit = checkpoint_for(tokenizer, added)
    return Extension(added, size, words, changes, code, [*chosen], files, weights, tokenizer.basis, is_unfit)


def _sources(scheme: Scheme) -> dict[Role, Source]:
    sources: dict[Role, Source] = {"vocab": scheme.vocab.source}
    if model := scheme.files.bpe_model:
        sources["bpe_model"] = model.pieces.source
    return sources


def _names(tokenizer: Tokenizer) -> dict[Role, str]:
    roles = tokenizer.model.roles if tokenizer.model.members else {}
    return {role: roles[role].path if role in roles else s.name for role, s in _sources(tokenizer.scheme).items()}


def _reopened(tokenizer: Tokenizer, changed: Mapping[str, bytes]) -> Scheme:
    model, scheme = tokenizer.model, tokenizer.scheme
    if not model.members:
        given = {
            role: parse(Source(name, changed[name]), role, scheme.vocab.format)
            for role, name in _names(tokenizer).items()
        }
        return type(scheme)(as_loaded(ModelFiles.of(scheme.files.given | given), type(scheme)), scheme.chosen)
    return Tokenizer(scheme.name, model.with_contents(changed)).scheme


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
