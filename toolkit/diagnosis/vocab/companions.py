"""Checks of a vocab against the model's other files."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...files.companions.bpe_model import BpeModel
from ...files.companions.lexicon import Lexicon
from ...files.model.model_files import ModelFiles
from ...files.vocab.vocab import Vocab, is_special
from ...messages import message
from ...pipeline.parts.checker import Checker
from .finding import Finding, Severity, quote_some

_BREAKS_MOST_INPUT = 0.1  # the share of missing tokens from which few sentences get through


def against_companions(vocab: Vocab, files: ModelFiles, checker: Checker[Any] | None) -> Iterator[Finding]:
    if files.bpe_model:
        yield from _against_model(vocab, files.bpe_model)
    for lexicon in filter(None, (files.lexicon, files.seg_dict)):
        yield from _against_lexicon(vocab, lexicon, checker)


def _against_model(vocab: Vocab, model: BpeModel) -> Iterator[Finding]:
    pieces = [piece for piece in model.pieces.texts if not is_special(piece)]
    if missing := [piece for piece in pieces if piece not in vocab]:
        said = message(
            "finding-pieces-missing",
            "The vocab lacks {count:,} of the {total:,} pieces of {file}: {tokens}.",
            count=len(missing),
            total=len(pieces),
            file=model.name,
            tokens=quote_some(missing),
        )
        yield Finding("model-mismatch", _by_share(len(missing) / len(pieces)), None, said)
    marked = [entry for entry in vocab if entry.text.startswith("▁")]
    if strangers := [entry for entry in marked if entry.text not in model.pieces]:
        said = message(
            "finding-pieces-unused",
            "{file} never gives {count:,} of the vocab's {total:,} word-initial pieces: {tokens}.",
            file=model.name,
            count=len(strangers),
            total=len(marked),
            tokens=quote_some(entry.text for entry in strangers),
        )
        severity = _by_share(len(strangers) / len(marked))
        yield Finding("model-mismatch", severity, strangers[0].line, said)


def _against_lexicon(vocab: Vocab, lexicon: Lexicon, checker: Checker[Any] | None) -> Iterator[Finding]:
    strays = {token for token in lexicon.tokens if token not in vocab}
    broken = [listing for listing in lexicon.listings if not strays.isdisjoint(listing.tokens)]
    if checker:
        needed = (listing._replace(tokens=tuple(checker.tokens_in(listing.tokens))) for listing in broken)
        broken = [listing for listing in needed if not strays.isdisjoint(listing.tokens)]
    if broken:
        counts = Counter(token for listing in broken for token in listing.tokens if token in strays)
        said = message(
            "finding-lexicon-mismatch",
            "{count:,} of the {total:,} entries of {file} use tokens that the vocab lacks: {tokens}. "
            "The first is {word!q}, on line {line} there.",
            count=len(broken),
            total=len(lexicon),
            file=lexicon.name,
            tokens=quote_some(dict(counts.most_common())),
            word=broken[0].word,
            line=broken[0].line,
        )
        yield Finding("lexicon-mismatch", _by_share(len(broken) / len(lexicon)), None, said)


def _by_share(share: float) -> Severity:
    return "error" if share >= _BREAKS_MOST_INPUT else "warning"
