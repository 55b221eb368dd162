"""What can be done with a whole vocab: check it, convert it, and look into it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

from .. import limits
from ..arguments import listed, require
from ..diagnosis.vocab import makeup, size
from ..diagnosis.vocab.finding import Finding, Severity
from ..diagnosis.vocab.findings import Reader, find_faults, mismatch
from ..diagnosis.vocab.loaders import Load, predict_load
from ..drawable import Drawable
from ..errors import InputError, file_error
from ..files.companions.headwords import NO_IDS
from ..files.model.model_files import ModelFiles
from ..files.model.samples import SAMPLES
from ..files.vocab import columns
from ..files.vocab import writer as vocab_writer
from ..files.vocab.vocab import Entry, Vocab, is_special
from ..messages import Message, message
from ..pipeline.parts.checker import Checker
from ..pipeline.parts.loader import Loader
from ..pipeline.scheme import Scheme
from ..results import REPORT_VERSION
from ..schemes import SCHEMES, scheme_named
from .basis import loader_of
from .copies import disagreeing_copies
from .fit import rank_schemes
from .loading import load_of
from .model import Model
from .opening import as_model, model_in
from .recognition import require_free_ids
from .weights import first_names


@dataclass(frozen=True)
class VocabReport(Drawable):
    format: str
    size: int
    schemes: list[str]
    loads: dict[str, Load]
    findings: list[Finding]
    own_loaders: list[str] | None  # None where the toolkit is not known
    files: dict[str, str]
    model_size: int | None
    fitting_loaders: list[str]  # those of its schemes, or all where no scheme fits
    notes: list[str]  # what the vocab was compared with
    version: int = REPORT_VERSION

    @property
    def loads_that_matter(self) -> dict[str, Load]:
        return {name: load for name, load in self.loads.items() if name in self.fitting_loaders}

    @property
    def is_sound(self) -> bool:
        """A loader's verdict counts only if it is known which loader the model will meet."""
        own = self.own_loaders or []
        loads = not own or any(self.loads[name].verdict == "ok" for name in own)
        return loads and all(finding.severity == "info" for finding in self.findings)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {
            "loads": {loader: load._asdict() for loader, load in self.loads.items()},
            "findings": [finding._asdict() for finding in self.findings],
        }


class FoundEntry(NamedTuple):
    text: str  # as people read it
    id: int
    line: int | None
    written: str  # as the file has it


class Conversion(NamedTuple):
    file_name: str
    format: str
    text: str
    changes: list[str]  # how the text differs from the file that was read
    had_duplicates: bool


def check(files: Model, model_size: int | None = None) -> VocabReport:
    """Check a vocab by itself, against its companions, and against the toolkits' loaders.

    Args:
        files: What `open_model` returned.
        model_size: The number of the model's outputs. It overrules the config, but the weights are still checked.

    >>> report = check(open_model("vocab/bpe-tokens.txt"), model_size=500)
    >>> report.findings[0].code, report.loads["sherpa-python"].verdict
    ('size-mismatch', 'ok')
    """
    require(Integral | None, model_size=model_size)
    model_size = None if model_size is None else int(model_size)
    model, vocab = as_model(files), vocab_of(files)
    identity = model.identify()
    # A scheme that suits the tokens counts even if its toolkit cannot load the file, since the verdict says why.
    if model.is_settled:
        kinds = [*map(scheme_named, identity.candidates)]
    else:
        kinds = [type(each.scheme) for each in rank_schemes(model.files) if each.fits]
    own = {loader.name: loader for kind in kinds if (loader := loader_of(model, kind))}
    if model.is_settled and not any(load_of(model.files, kind, loader_of(model, kind)) for kind in kinds):
        own = {}  # A BPE model stands in for the list of tokens, which is the file that the loader would read.
    every = loaders_of(SCHEMES.values())
    # A bare vocab may be meant for any toolkit, so it is tried with every loader.
    possible = {name: each for name, each in (every | own).items() if name in own or each().is_meant_for(vocab)}
    loads = {name: predict_load(vocab, loader) for name, loader in (own if model.is_known else possible).items()}
    scheme = _leading_scheme(model)
    reader = Reader(
        scheme,
        model.is_settled,
        # A vocab that is part of a config or of a SentencePiece model needs no loader of its own.
        loads=all(loads[name].verdict == "ok" for name in own) and bool(own or vocab.format not in columns.FORMATS),
        has_loader=bool(own),
        only_speaks=bool(kinds) and all(kind.task == "synthesis" for kind in kinds),
    )
    sizes = [*_size_findings(model, vocab, model_size, scheme)]
    others = [
        *sizes,
        *(copy.finding for copy in disagreeing_copies(model, vocab)),
        *(Finding("model-file", "error", None, fault) for fault in model.weights.faults.values()),
        *(Finding("model-file", _severity(warning), None, warning) for warning in model.warnings),
    ]
    return VocabReport(
        vocab.format,
        len(vocab),
        identity.candidates,
        loads,
        find_faults(vocab, _files_read(model, scheme), reader, others),
        [*own] if model.is_settled else None,
        identity.files,
        identity.output_size.value if model_size is None and identity.output_size else model_size,
        fitting_loaders=[*own] if own or model.is_settled else [*loads],
        notes=[
            *(() if sizes or (model_size is not None and not model.weights.layers) else _what_fits(model)),
            *model.left_unread,
        ],
    )


def _what_fits(model: Model) -> Iterator[Message]:
    """A vocab that fits must not look the same as one that was never compared."""
    weights, stated = model.weights, model.stated_size
    if weights.layers:
        yield message(
            "check-fits-weights",
            "The size of the vocab fits {files}, where {tensor} has the size {size:,}. Weights do not show the order "
            "of the tokens. To check that, compare this vocab with the one that was used in training.",
            files=first_names(
                dict.fromkeys(each.member for each in weights.layers if each.size == weights.layers[0].size)
            ),
            tensor=weights.layers[0].tensor,
            size=weights.layers[0].size,
        )
        return
    if stated:
        yield message(
            "check-fits-stated",
            "The vocab fits the size {size:,}, which {file} states.",
            size=stated.value,
            file=stated.origin,
        )
    if unknown := [member for member in weights.files if not (stated and member.name == stated.origin)]:
        yield message(
            "check-no-layer",
            "The vocab was not compared with {files}, because no known layer states its size there.",
            files=first_names(unknown),
        )
    elif model.is_known and not weights.files:
        yield message("check-no-weights", "The vocab was not compared with any weights.")


def _size_findings(model: Model, vocab: Vocab, given: int | None, scheme: Scheme | None) -> Iterator[Finding]:
    """The user's figure overrules the config. It never hides what the weights show."""
    layers, stated, checker = model.weights.layers, model.stated_size, scheme.part(Checker) if scheme else None
    yield from size.against_weights(vocab, layers, stated, checker)
    if given is not None and all(given != layer.size for layer in layers):
        yield from size.against_size(vocab, given, checker)
    if given is None and not layers:
        yield from size.against_size(vocab, stated.value, checker) if stated else ()
        if model.weights.not_read:
            yield Finding("size-not-read", "info", None, model.weights.not_read)


def _leading_scheme(model: Model) -> Scheme | None:
    """The model's own scheme or the best guess. For a bare lexicon, a scheme that can read it comes first."""
    if not model.is_settled and model.files.lexicon:
        possible = (each.scheme for each in rank_schemes(model.files) if each.score and "lexicon" in each.scheme.needs)
        if agreeing := next((scheme for scheme in possible if mismatch(model.files, scheme) is None), None):
            return agreeing
    identity = model.identify()
    settings = {name: found.value for name, found in identity.settings.items() if found.origin != "default"}
    return scheme_named(identity.scheme)(model.files, settings) if identity.scheme else None


def _files_read(model: Model, scheme: Scheme | None) -> ModelFiles:
    """A companion that the model's own toolkit never reads cannot disagree with the vocab."""
    return scheme.files if scheme and model.identify().certain else model.files


def _severity(warning: str) -> Severity:
    """A second vocab in the folder is no fault of the first."""
    return "info" if isinstance(warning, Message) and warning.code == "model-many-vocabs" else "warning"


def loaders_of(schemes: Iterable[type[Scheme]]) -> dict[str, type[Loader]]:
    return {loader.name: loader for scheme in schemes if (loader := scheme.declared(Loader))}


def convert(files: Model, format: str | None = None, add: Iterable[str] = ()) -> Conversion:
    """Write a vocab cleanly, with every id unchanged, or refuse if the format cannot hold them.

    Args:
        files: What `open_model` returned.
        format: The format to write. By default it is the vocab's own.
        add: Tokens to append after the highest id.

    >>> convert(open_model(vocab="vocab/punc-list.txt"), "token-id", add=["！"]).text.splitlines()[-1]
    '！ 6'
    """
    require(str | None, format=format)
    vocab, added = vocab_of(files), listed(str, "add", add)
    for token in added:
        limits.check_text(token, message("a-token", "A token to add"))
    written, format = vocab_writer.extended(vocab, added), format or vocab_writer.own_format(vocab)
    if len(written) > len(vocab):
        require_free_ids(vocab)
    text, changes = vocab_writer.write_vocab(written, format), vocab_writer.changes(vocab, written, format)
    return Conversion(vocab_writer.file_name(vocab, format), format, text, changes, len(vocab) > len(vocab.id_of))


def search(files: Model, query: str, start: int, count: int) -> tuple[list[FoundEntry], int]:
    """Some of the entries that match, and the number of all."""
    vocab = vocab_of(files)
    found, texts = makeup.search(vocab, query), makeup.readable_texts(vocab)
    return [
        FoundEntry(texts[at], vocab.ids[at], vocab.lines[at] if vocab.lines else None, vocab.texts[at])
        for at in found[start : start + count]
    ], len(found)


def composition(files: Model) -> tuple[list[tuple[str, int]], list[Entry]]:
    """The kinds of token with their counts, and the special tokens."""
    vocab = vocab_of(files)
    return makeup.makeup(vocab), [entry for entry in vocab if is_special(entry.text)]


def disagreement(model: Model) -> str | None:
    """What shows that the files are not of one model."""
    if (vocab := model.files.vocab) is None:
        return None
    if copies := disagreeing_copies(model, vocab):
        return copies[0].finding.message
    if not (model.weights.layers or mismatch(model.files, None)):  # Most files agree, and then no scheme is needed.
        return None
    scheme = _leading_scheme(model)
    sizes = _size_findings(model, vocab, None, scheme) if model.weights.layers else ()
    return next((finding.message for finding in sizes), None) or mismatch(_files_read(model, scheme), scheme)


def samples_of(scheme: str) -> Model:
    return model_in(None, {role: SAMPLES / name for role, name in scheme_named(scheme).samples.items()}, None, None)


def vocab_of(files: Model) -> Vocab:
    given = as_model(files).files
    if given.vocab is None and given.lexicon:
        raise file_error(given.lexicon.name, NO_IDS)
    if (vocab := given.vocab) is None:
        raise InputError(message("no-vocab", "There is no vocab. Give one."))
    return vocab
