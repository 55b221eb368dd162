"""A model's vocab as a scheme's own toolkit reads it."""

from contextlib import suppress
from dataclasses import replace
from weakref import WeakKeyDictionary

from ..diagnosis.vocab.loaders import predict_load
from ..errors import InputError
from ..files.model.model_files import ModelFiles
from ..files.vocab.vocab import Vocab, is_special
from ..pipeline.parts.loader import Loader
from ..pipeline.scheme import Scheme
from ..results import Load

# The page asks at every key, and a large vocab takes a second to read.
_ids_as_read: WeakKeyDictionary[Vocab, dict[type[Loader], dict[str, int] | None]] = WeakKeyDictionary()
_loadable: WeakKeyDictionary[ModelFiles, dict[type[Scheme], bool]] = WeakKeyDictionary()


def load_of(files: ModelFiles, scheme: type[Scheme], loader: type[Loader] | None = None) -> Load | None:
    """None if we know no loader, or if a BPE model stands in for the list of tokens that the loader would read."""
    loader, vocab = loader or scheme.declared(Loader), files.vocab
    if loader is None or vocab is None:
        return None
    is_bpe_model = files.bpe_model and files.bpe_model.pieces.source.data == vocab.source.data
    if is_bpe_model and "bpe_model" in (*scheme.needs, *scheme.accepts):
        return None
    return predict_load(vocab, loader)


def as_loaded(files: ModelFiles, scheme: type[Scheme], loader: type[Loader] | None = None) -> ModelFiles:
    """Where the toolkit misreads some tokens, such as duplicates, its ids replace ours."""
    if files.vocab is None or (ids := _misread_ids(files, scheme, loader)) is None:
        return files
    vocab = replace(files.vocab)
    vars(vocab)["id_of"] = ids  # The entries stay as the file has them, for decoding and for extending.
    return replace(files, vocab=vocab)


def could_load(files: ModelFiles, scheme: type[Scheme]) -> bool:
    """A BOM or Windows line ends say nothing about whose file it is, so they are not held against a toolkit."""
    known = _loadable.setdefault(files, {})
    if scheme not in known:
        known[scheme] = _is_read(files, scheme) or _is_read_when_clean(files, scheme)
    return known[scheme]


def _is_read_when_clean(files: ModelFiles, scheme: type[Scheme]) -> bool:
    if files.vocab is None:
        return True
    source = files.vocab.source
    with suppress(InputError):  # A binary file has no text.
        if (clean := source.text().replace("\r\n", "\n").encode()) != source.data:
            return _is_read(replace(files, vocab=replace(files.vocab, source=replace(source, data=clean))), scheme)
    return False


def _is_read(files: ModelFiles, scheme: type[Scheme]) -> bool:
    load = load_of(files, scheme)
    return load is None or load.verdict == "ok" or _misread_ids(files, scheme) is not None


def _misread_ids(files: ModelFiles, scheme: type[Scheme], loader: type[Loader] | None = None) -> dict[str, int] | None:
    """None unless the loader misreads. None too if it misses most tokens, since it then expects another format."""
    load, loader, vocab = load_of(files, scheme, loader), loader or scheme.declared(Loader), files.vocab
    if not (load and loader and vocab and load.verdict == "misreads"):
        return None
    known = _ids_as_read.setdefault(vocab, {})
    if loader not in known:
        own = vocab.id_of
        ids = {text: id for text, id, _ in loader().read(vocab).values() if text in own}
        is_its_format = 2 * len(ids) >= len(own)
        specials = {text: id for text, id in own.items() if is_its_format and text not in ids and is_special(text)}
        known[loader] = specials | ids if is_its_format else None
    return known[loader]
