"""Pairs each reference with its hypothesis: by key, else by position. What is in doubt is said or refused."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ...errors import InputError, file_error
from ...files.corpus.folder import RECORDING
from ...files.corpus.utterances import Source, Transcripts, Utterance, broken_error
from ...messages import message, plural

_NAMED = 3
_TOO_MANY_FOR_CHANCE = 10  # So many sentences do not all start with different words.
_TIMED = ("srt", "vtt", "stm", "stamped", "textgrid")
_RECORDING = re.compile(rf"(?i){RECORDING}")
_NAMES_HYPOTHESES = re.compile(r"(?i)(?<![a-z])(hyp(s|othes[ie]s)?|pred(s|ictions?|icted)?|recogs?|decoded)(?![a-z])")
_NAMES_REFERENCES = re.compile(r"(?i)(?<![a-z])(refs?|references?|(ground)?truth|gold)(?![a-z])")
# Keys are compared as they are, then without the extension of a recording, and then without its folders too.
_SPELLINGS: tuple[Callable[[str], str], ...] = (
    str,
    lambda key: _RECORDING.sub("", key),
    lambda key: re.split(r"[/\\]", _RECORDING.sub("", key))[-1],
)


class Pair(NamedTuple):
    reference: Utterance
    hypothesis: str | None  # None if it is missing


class Pairing(NamedTuple):
    references: Source
    hypotheses: Source
    pairs: list[Pair]
    method: Literal["key", "position", "record"]
    extra: list[Utterance]  # the hypotheses that have no reference
    caveats: list[str]


def in_one_file(said: Transcripts, heard: Transcripts) -> Pairing:
    pairs = [Pair(one, other.text) for one, other in zip(said.utterances, heard.utterances, strict=True)]
    return _finished(Pairing(said.source, heard.source, pairs, "record", [], []))


def paired(said: Transcripts, heard: Transcripts, by_position: bool, is_layout_chosen: bool) -> Pairing:
    if not is_layout_chosen:
        said, heard = _keyed_by_lines_between(said), _keyed_by_lines_between(heard)
    said, heard = _best_keyed(said, heard)
    if said.has_keys and heard.has_keys and not by_position:
        pairing = _by_key(said, heard)
    else:
        pairing = _by_position(said, heard)
        if said.has_keys != heard.has_keys and not by_position:
            pairing.caveats.append(
                message(
                    "score-one-keyed",
                    "Only one side has keys ({file}), so the lines are paired by position. Check that both are in one "
                    "order.",
                    file=(said if said.has_keys else heard).source.name,
                )
            )
        elif not (is_layout_chosen or said.has_keys or by_position):
            pairing.caveats.extend(_hidden_keys(pairing))
    if pairing.method == "position" and not {said.source.layout, heard.source.layout}.isdisjoint(_TIMED):
        pairing.caveats.append(message("score-times", "The parts are paired in their order, and not by their times."))
    if _seem_swapped(said.source, heard.source):
        pairing.caveats.append(
            message(
                "score-swapped",
                "By their names, the files may be in the wrong order. {first} was taken for what was said, and "
                "{second} for what the model wrote.",
                first=said.source.name,
                second=heard.source.name,
            )
        )
    return _finished(pairing)


def _keyed_by_lines_between(side: Transcripts) -> Transcripts:
    """Hugging Face's eval.py writes the number of each transcript on the line above it."""
    numbers, texts = side.utterances[::2], side.utterances[1::2]
    if len(texts) < 2 or side.has_keys or any(each.text != str(at) for at, each in enumerate(numbers)):
        return side
    return side._replace(utterances=[each._replace(key=str(at)) for at, each in enumerate(texts)])


def _best_keyed(said: Transcripts, heard: Transcripts) -> tuple[Transcripts, Transcripts]:
    """A number may only count the rows, and it changes when a table is sorted. The name of a recording does not."""
    ours, theirs = _keyed_by_recording(said), _keyed_by_recording(heard)
    if not (ours or theirs):
        return said, heard
    are_numbers = all((each.key or "0").isdigit() for each in said.utterances)
    ways = [*[(ours, theirs)] * are_numbers, (said, heard), (ours, theirs), (ours, heard), (said, theirs)]
    return next(((one, other) for one, other in ways if one and other and keys_in_common(one, other)), (said, heard))


def _keyed_by_recording(side: Transcripts) -> Transcripts | None:
    """None unless each line has a recording of its own."""
    recordings = {each.recording for each in side.utterances} - {None}
    if not recordings or len(recordings) < sum(bool(each.recording or each.text) for each in side.utterances):
        return None
    return side._replace(utterances=[each._replace(key=each.recording) for each in side.utterances])


def keys_in_common(said: Transcripts, heard: Transcripts) -> int:
    _, ours, theirs = _spelled_alike(said, heard)
    return len({*ours} & {*theirs} - {""})


def _spelled_alike(said: Transcripts, heard: Transcripts) -> tuple[bool, list[str], list[str]]:
    """Whether the keys had to be shortened, and the keys of each side in the first spelling in which any match."""
    for spell in _SPELLINGS:
        ours, theirs = ([spell(each.key or "") for each in side.utterances] for side in (said, heard))
        if not ({*ours} - {""}).isdisjoint(theirs):
            return spell is not str, ours, theirs
    return False, [], []


def _by_key(said: Transcripts, heard: Transcripts) -> Pairing:
    is_shortened, ours, theirs = _spelled_alike(said, heard)
    if not ours:
        problem = message(
            "score-keys-differ",
            "No key of {first} is in {second}. One has {ours!q}, and the other {theirs!q}. Give the same keys, or pair "
            "the lines by position if both are in one order.",
            first=said.source.name,
            second=heard.source.name,
            ours=said.utterances[0].key or "",
            theirs=heard.utterances[0].key or "",
        )
        raise InputError(problem, "--by-position")
    caveats: list[str] = []
    if is_shortened:
        caveats.append(message("score-keys-short", "The keys match only without their extensions or folders."))
    if ours == theirs:  # A key may then repeat, since key and position agree.
        return _by_position(said, heard)._replace(method="key", caveats=caveats)
    references, hypotheses = _indexed(said, ours), _indexed(heard, theirs)
    pairs = [Pair(each, hypotheses[key].text if key in hypotheses else None) for key, each in references.items()]
    extra = [each for key, each in hypotheses.items() if key not in references]
    return Pairing(said.source, heard.source, pairs, "key", extra, caveats)


def _indexed(side: Transcripts, keys: list[str]) -> dict[str, Utterance]:
    index: dict[str, Utterance] = {}
    for key, each in zip(keys, side.utterances, strict=True):
        if not key and not each.text:
            continue
        if not key:
            problem = message("score-no-key", "this line has no key. Give it one, or pair the lines by position.")
        elif (first := index.setdefault(key, each)) is not each:
            problem = message(
                "score-key-twice",
                "the key {key!q} is on {place} too. Give each line its own key, or pair the lines by position.",
                key=key,
                place=first.place,
            )
        else:
            continue
        raise file_error(each.file or side.source.name, problem, each.line, "--by-position")
    return index


def _by_position(said: Transcripts, heard: Transcripts) -> Pairing:
    ours, theirs = said.utterances, heard.utterances
    shared = min(len(ours), len(theirs))
    # An editor may have added empty lines at the end.
    if any(each.text or each.key for each in (*ours[shared:], *theirs[shared:])):
        problem = message(
            "score-unequal",
            "The lines cannot be paired by position, because there are {ours:,} of the references ({first}) and "
            "{theirs:,} of the hypotheses ({second}). Give both sides keys, or give an empty line for each empty "
            "hypothesis.",
            first=said.source.name,
            second=heard.source.name,
            ours=len(ours),
            theirs=len(theirs),
        )
        raise InputError(problem)
    pairs = [Pair(one._replace(key=one.key or other.key), other.text) for one, other in zip(ours, theirs, strict=False)]
    return Pairing(said.source, heard.source, pairs, "position", [], [])


def _hidden_keys(pairing: Pairing) -> list[str]:
    """In a short file, keys such as `a` and `b` look like words. They show in that both sides have the same ones."""
    ours = [word for pair in pairing.pairs for word in (pair.reference.text or "").split(None, 1)[:1]]
    theirs = [word for pair in pairing.pairs for word in (pair.hypothesis or "").split(None, 1)[:1]]
    has_sentences = any(" " in (pair.reference.text or "") for pair in pairing.pairs)
    if not (has_sentences and len(ours) == len({*ours}) > 1 and sorted(ours) == sorted(theirs)):
        return []
    doubt = message(
        "score-hidden-keys",
        "The lines of both files start with the same words, such as {words}. If these are keys, choose the layout "
        "`kaldi`. If they are spoken, choose the layout `plain`.",
        words=[word[:20] for word in ours[:_NAMED]],
    )
    if ours != theirs:
        raise InputError(doubt, "--layout")
    are_like_keys = all(len(word) == 1 or re.search(r"[\d_]", word) for word in ours)
    return [doubt] if are_like_keys or len(ours) >= _TOO_MANY_FOR_CHANCE else []


def likeness_to_hypotheses(name: str) -> int:
    """1 for `hyp.txt`, -1 for `ref.txt`, and 0 for a name that says neither."""
    return bool(_NAMES_HYPOTHESES.search(name)) - bool(_NAMES_REFERENCES.search(name))


def _seem_swapped(said: Source, heard: Source) -> bool:
    first, second = (likeness_to_hypotheses(f"{each.name} {each.column or ''}") for each in (said, heard))
    return first > second


def _finished(pairing: Pairing) -> Pairing:
    for each, _ in pairing.pairs:
        if each.text is None:
            fault = message("score-no-reference", "it has no reference")
            raise broken_error(each.file or pairing.references.name, each.line, fault)
    pairs = [pair for pair in pairing.pairs if pair.reference.text or pair.hypothesis or pair.reference.key]
    if not pairs:
        raise InputError(message("corpus-lines-empty", "All of the lines are empty. Give some transcripts."))
    caveats = [*dict.fromkeys(filter(None, (pairing.references.notice, pairing.hypotheses.notice))), *pairing.caveats]
    if missing := [each for each, hypothesis in pairs if hypothesis is None]:
        caveats.append(
            plural(
                "score-missing",
                "{count:,} reference has no hypothesis, so its words count as errors: {names}.",
                "{count:,} references have no hypothesis, so their words count as errors: {names}.",
                len(missing),
                names=_names(missing),
            )
        )
    if pairing.extra:
        caveats.append(
            plural(
                "score-extra",
                "{count:,} hypothesis has no reference, so it is not scored: {names}.",
                "{count:,} hypotheses have no reference, so they are not scored: {names}.",
                len(pairing.extra),
                names=_names(pairing.extra),
            )
        )
    return pairing._replace(pairs=pairs, caveats=caveats)


def _names(utterances: Sequence[Utterance]) -> list[str]:
    names = [each.key[-60:] if each.key else each.place for each in utterances[:_NAMED]]
    return names + ["…"] * (len(utterances) > _NAMED)
