"""Works out what a result rests on: how its scheme was found, whether the toolkit loads the vocab, and the caveats."""

from dataclasses import replace

from ..messages import message
from ..pipeline.parts.explainer import Explainer
from ..pipeline.parts.loader import Loader
from ..pipeline.scheme import Run, Scheme
from ..results import Basis, BasisKind
from ..schemes.sherpa.loaders import CppLoader, TokensLoader
from .loading import load_of
from .model import Model

_NO_TOKEN_LIST = message(
    "basis-no-token-list",
    "These are the BPE model's own ids. The toolkit takes its ids from a list of tokens, such as tokens.txt, which "
    "may differ. Add that file to be sure.",
)


def basis_of(model: Model, scheme: Scheme, is_guess: bool) -> Basis:
    """What holds for every result of this model under this scheme."""
    files = scheme.files if scheme.uses_samples else model.files
    load = load_of(files, type(scheme), loader_of(model, type(scheme)))
    lacks_list = files.vocab is not None and load is None and scheme.declared(Loader) is not None
    return Basis(_kind(model, scheme, is_guess), load, [*model.caveats(scheme.name), *[_NO_TOKEN_LIST] * lacks_list])


def for_text(basis: Basis, scheme: Scheme) -> Basis:
    """Adds the scheme's caveats. One that it gives even for an empty line holds for all text."""
    empty = Run("", [], [], "ok", approximate=scheme.is_approximate)
    caveats = () if scheme.obstacle() else scheme.part(Explainer).caveats(empty)
    return replace(basis, caveats=[*basis.caveats, *caveats])


def loader_of(model: Model, scheme: type[Scheme]) -> type[Loader] | None:
    """An export is read by sherpa-onnx, whichever toolkit trained it."""
    loader = scheme.declared(Loader)
    is_export = model.owns(scheme.name) and any(each.name.endswith((".onnx", ".ort")) for each in model.configs[:1])
    is_tokens_file = model.files.vocab is not None and model.files.vocab.name.endswith(".txt")
    return CppLoader if is_export and is_tokens_file and not (loader and issubclass(loader, TokensLoader)) else loader


def _kind(model: Model, scheme: Scheme, is_guess: bool) -> BasisKind:
    if scheme.uses_samples:
        return "sample"
    if model.owns(scheme.name):
        return "files"
    return "guess" if is_guess else "chosen"
