"""Works out what a result rests on: how its scheme was found, whether the toolkit loads the vocab, and the caveats."""

from ..diagnosis.vocab.loaders import predict_load
from ..pipeline.parts.loader import Loader
from ..pipeline.scheme import Scheme
from ..results import Basis, BasisKind
from .model import Model


def basis_of(model: Model, scheme: Scheme, is_guess: bool) -> Basis:
    loader, vocab = scheme.declared(Loader), model.files.vocab
    load = predict_load(vocab, loader) if loader and vocab else None
    return Basis(_kind(model, scheme, is_guess), load, model.caveats(scheme.name))


def _kind(model: Model, scheme: Scheme, is_guess: bool) -> BasisKind:
    if scheme.uses_samples:
        return "sample"
    if model.owns(scheme.name):
        return "files"
    return "guess" if is_guess else "chosen"
