"""What a list of words is for, as far as a model's files say, and the answer for each purpose that is left."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..diagnosis.keywords import PURPOSES, KeywordList, Kind, check_keywords, has_spotter_marks
from ..errors import InputError, file_error
from ..messages import message
from ..pipeline.parts.decoder import Decoder
from ..pipeline.parts.keyword_file import KeywordFile, Purpose, keyword_format
from ..pipeline.steps.byte_alphabet import is_byte_level
from ..schemes import scheme_named
from .basis import basis_of
from .model import Model
from .tokenizer import Tokenizer

_HOTWORDS = "hotwords"
_ONLY_FOR_SPOTTER = message(
    "keywords-for-spotter",
    "This file is only for the keyword spotter, which needs a streaming transducer. A recognizer takes its hotwords "
    "as plain text, so check the list as hotwords if you run one.",
)


def list_schemes(model: Model, text: str, purpose: Purpose | None = None) -> list[str]:
    """One scheme, or one for each purpose if neither the files nor the list say what it is for."""
    _require_a_use(model)
    if model.is_chosen:
        offered = _by_purpose(model.schemes())
    elif model.takes == "hotwords" and purpose != "keywords":
        return [_HOTWORDS]
    else:
        offered = _offered(model)
        if not offered and purpose == "hotwords" and not model.is_known:
            return [_HOTWORDS]
    if not offered:
        for name in model.schemes():
            keyword_format(scheme_named(name))
        raise InputError(
            message("keywords-no-fit", "No scheme for lists fits this vocab alone. Add its BPE model or its lexicon."),
            message("cli-scheme-flags", "--bpe-model, --lexicon or --scheme"),
        )
    if purpose and purpose not in offered:
        raise InputError(
            message(
                "keywords-other-purpose",
                "With these files and the scheme {scheme}, a list can only hold {possible}.",
                scheme=next(iter(offered.values())),
                possible=PURPOSES[next(iter(offered))],
            )
        )
    if purpose is None and "keywords" in offered and (model.takes == "keywords" or has_spotter_marks(text)):
        purpose = "keywords"
    return [offered[purpose]] if purpose else [*offered.values()]


def check_list(
    tokenizers: Sequence[Tokenizer], text: str, kind: Kind | None, readings: Mapping[str, str], fix: bool
) -> KeywordList:
    """The answer of the first tokenizer, with that of the second as its alternative."""
    first, *others = tokenizers
    checked = _answer(first, text, kind, readings, fix)
    if others and checked.kind != "tokenized":
        return replace(checked, alternative=_answer(others[0], text, kind, readings, fix))
    may_be_recognizer = first.model.takes != "keywords" and not first.scheme.part(Decoder).spells_sounds
    if checked.purpose == "keywords" and may_be_recognizer:
        return replace(checked, notes=[*checked.notes, _ONLY_FOR_SPOTTER])
    return checked


def _answer(tokenizer: Tokenizer, text: str, kind: Kind | None, readings: Mapping[str, str], fix: bool) -> KeywordList:
    model = tokenizer.model
    _require_a_use(model)
    tokenizer.require_files()
    checked = check_keywords(tokenizer.scheme, text, kind, readings, fix=fix)
    if reason := keyword_format(type(tokenizer.scheme)).ignored_by(model.configs, checked.has_weights):
        raise file_error(model.name or model.configs[0].name, reason)
    # The scheme's own caveats are left to the notes, which know the whole list.
    return replace(checked, basis=basis_of(model, tokenizer.scheme, tokenizer.basis.kind == "guess"))


def _require_a_use(model: Model) -> None:
    if model.takes == "nothing":
        problem = message(
            "keywords-not-taken",
            "this model takes no hotwords and no keywords. sherpa-onnx uses them only with a transducer, and among "
            "NeMo's transducers only with those that do not stream. Use such a model, for example a Zipformer "
            "transducer or Parakeet TDT.",
        )
        raise file_error(model.name or model.configs[0].name, problem)


def _offered(model: Model) -> dict[Purpose, str]:
    vocab = model.files.vocab
    if vocab and is_byte_level(vocab):
        return {"hotwords": _HOTWORDS}
    offered = _by_purpose(model.schemes())
    best = next(iter(offered.values()), None)
    if best and best != offered.get("keywords") and best != _HOTWORDS:
        return {"hotwords": best}  # The vocab is another toolkit's, which has no keyword spotter.
    if spotter := offered.get("keywords"):
        if vocab and (scheme_named(spotter).declared(Decoder) or Decoder).spells_sounds:
            return {"keywords": spotter}  # A recognizer would look up the characters, not their sounds.
        offered["hotwords"] = _HOTWORDS
    return offered


def _by_purpose(names: list[str]) -> dict[Purpose, str]:
    """The first scheme for each purpose."""
    offered: dict[Purpose, str] = {}
    for name in names:
        if file := scheme_named(name).declared(KeywordFile):
            offered.setdefault(file.purpose, name)
    return offered
