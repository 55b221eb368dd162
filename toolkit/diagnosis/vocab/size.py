"""Checks of a vocab against the size of the model's layers."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...files.model.layers import Layer
from ...files.vocab.vocab import DISAMBIGUATION, Vocab
from ...messages import message, plural, sentences
from ...pipeline.parts.checker import Checker
from ...results import Found
from .finding import Finding

_OWN_VOCAB = message("finding-size-remedy", "Use the model's own vocab.")


def against_size(vocab: Vocab, size: int, checker: Checker[Any] | None) -> Iterator[Finding]:
    """A config or a user may give the size with or without the toolkit's own row."""
    if not (_fits(vocab, size, checker) or (checker and size == checker.rows_needed())):
        stated = message("finding-size-stated", "The model is said to have {outputs:,} outputs.", outputs=size)
        yield _mismatch(stated, _ids(vocab), _spoken(vocab) - size, checker)


def against_weights(
    vocab: Vocab, layers: Sequence[Layer], stated: Found | None, checker: Checker[Any] | None
) -> Iterator[Finding]:
    mismatches = [*_against_layers(vocab, layers, checker)]
    yield from mismatches or (_against_config(layers[0], stated) if layers and stated else ())


def _against_layers(vocab: Vocab, layers: Sequence[Layer], checker: Checker[Any] | None) -> Iterator[Finding]:
    """One finding for each size that does not fit, however many files have it."""
    needed = checker.rows_needed() if checker else None
    first_of_size: dict[int, Layer] = {}
    for layer in layers:
        first_of_size.setdefault(layer.size, layer)
    fitting = [
        each for size, each in first_of_size.items() if size == needed or (not needed and _fits(vocab, size, checker))
    ]
    for layer in (each for each in first_of_size.values() if each not in fitting):
        if fitting:
            stale = message(
                "finding-size-stale",
                "The vocab fits {other}, where the size is {size:,}, so do not use it with this file. If this file is "
                "an export, make it again.",
                other=fitting[0].member.path,
                size=fitting[0].size,
            )
            yield Finding("size-mismatch", "error", None, sentences(_size_of(layer), stale))
        elif needed is None:
            yield _mismatch(_size_of(layer), _ids(vocab), _spoken(vocab) - layer.size, checker)
        else:
            need = message(
                "finding-size-needed",
                "It must be {needed:,} for this vocab, because the toolkit adds one row of its own.",
                needed=needed,
            )
            yield _mismatch(_size_of(layer), need, needed - layer.size, checker)


def _against_config(layer: Layer, stated: Found) -> Iterator[Finding]:
    """The toolkit builds a model from its config, and then puts the checkpoint into it. An export is built already."""
    if layer.is_safetensors and layer.size != stated.value:
        said = message(
            "finding-size-config",
            "{config} states the size {stated:,}, so the toolkit refuses to load these weights. The vocab fits the "
            "weights, so write {size} there.",
            config=stated.origin,
            stated=stated.value,
            size=layer.size,
        )
        yield Finding("size-mismatch", "error", None, sentences(_size_of(layer), said))


def _fits(vocab: Vocab, size: int, checker: Checker[Any] | None) -> bool:
    whole = vocab.last_id + 1
    return size in (whole, _spoken(vocab)) or bool(checker and size > whole and checker.explains_size(size))


def _spoken(vocab: Vocab) -> int:
    return max((entry.id for entry in vocab if not DISAMBIGUATION.fullmatch(entry.text)), default=-1) + 1


def _size_of(layer: Layer) -> str:
    return message(
        "finding-size-layer",
        "In {file}, the tensor {tensor} has the size {size:,}.",
        file=layer.member.path,
        tensor=layer.tensor,
        size=layer.size,
    )


def _ids(vocab: Vocab) -> str:
    if (whole := vocab.last_id + 1) == (spoken := _spoken(vocab)):
        return message("finding-size-ids", "The vocab has {ids:,} ids.", ids=whole)
    return message(
        "finding-size-ids-with-symbols",
        "The vocab has {ids:,} ids ({spoken:,} without the disambiguation symbols).",
        ids=whole,
        spoken=spoken,
    )


def _mismatch(model: str, vocab: str, added: int, checker: Checker[Any] | None) -> Finding:
    growth = plural(
        "finding-size-growth",
        "If you added a token on purpose, the checkpoint needs {count:,} more row in its token embedding and in each "
        "output layer over the vocab, and then training. Every old token must keep its id.",
        "If you added tokens on purpose, the checkpoint needs {count:,} more rows in its token embedding and in each "
        "output layer over the vocab, and then training. Every old token must keep its id.",
        added,
    )
    advice = (growth, checker.growth_warning if checker else None) if added > 0 else ()
    return Finding("size-mismatch", "error", None, sentences(model, vocab, _OWN_VOCAB, *advice))
