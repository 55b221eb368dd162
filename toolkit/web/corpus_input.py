"""What every step of the Corpus tab works on: the corpus, how it is read, and the models under their schemes."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from .. import InputError, Tokenizer, limits
from ..api.catalog import SERVED, scheme_names
from ..api.coverage import Corpus, CorpusFile
from ..messages import message
from . import corpus_upload, storage
from .visit import Visit
from .workspace import Card

_BLOCK_BYTES = 1 << 18  # small, so that progress moves and Cancel is heard


def path(visit: Visit) -> Path:
    if not visit.get("corpus"):
        raise InputError(
            message("page-no-corpus", "There is no corpus yet. Drop a file of transcripts in the box above.")
        )
    with suppress(InputError):  # the path is from before a restart
        # Any other folder could be the one that holds every visitor's uploads.
        if (found := storage.uploaded_path(visit.get("corpus"))).is_file() or corpus_upload.is_unpacked(found):
            return found
    raise InputError(message("page-corpus-gone", "The corpus is no longer on the server. Drop it in again."))


def key(visit: Visit, name: str) -> str:
    """The key of a choice that ends with this corpus."""
    return f"{visit.get('corpus-id')}:{name}"


def reading(visit: Visit) -> dict[str, str]:
    """The layout, the column and the encoding, where the visitor has chosen them."""
    chosen = visit.under(key(visit, "read/"))
    return {name: value.strip() for name, value in chosen.items() if value.strip()}


def corpus(visit: Visit) -> Corpus:
    place = path(visit)
    pattern = CorpusFile(None, reading(visit).get("encoding"), limits.PAGE_CORPUS_UNPACKED_BYTES, _BLOCK_BYTES)
    return _unpacked(place, pattern) if place.is_dir() else Corpus.like(place, pattern)


@lru_cache(maxsize=8)  # Every answer asks for it, and a folder may have tens of thousands of files.
def _unpacked(folder: Path, pattern: CorpusFile) -> Corpus:
    return Corpus.like(sorted(folder.iterdir()), pattern)


def output_name(visit: Visit) -> str:
    """Several files come back as one archive."""
    given = corpus(visit)
    return given.name if given.is_one_file else f"{given.name if len(given.paths) == 1 else 'corpus'}.zip"


def _usual_schemes(visit: Visit, card: Card) -> list[str]:
    """A function that was given to `serve` is better than a guess."""
    model = visit.model(card)
    if SERVED and card.uploads and not (visit.choice("scheme", card) or model.identify().certain):
        return [*SERVED]
    return model.schemes("coverage")


def ticked_schemes(visit: Visit, card: Card | None = None) -> list[str]:
    return [name for name in scheme_names() if visit.choice(f"corpus/{name}", card) == "true"]


def rows(visit: Visit) -> list[tuple[Card, str]]:
    """Each model under the schemes that were ticked for it, or else under its own."""
    found = []
    for card in visit.cards:
        with suppress(InputError):  # a toolkit that is not covered, as its card says
            found += [(card, name) for name in ticked_schemes(visit, card) or _usual_schemes(visit, card)]
    return found


def tokenizers(visit: Visit) -> list[Tokenizer]:
    return [visit.tokenizer(*row) for row in _some_rows(visit)]


def target(visit: Visit) -> tuple[Card, str]:
    """The one row for which a corpus is mended or a vocab is extended."""
    found = _some_rows(visit)
    return next((row for row in found if f"{row[0].id}/{row[1]}" == visit.get("target")), found[0])


def inputs(visit: Visit, some: list[tuple[Card, str]]) -> object:
    """All that a result for these rows depends on."""
    models = [
        (card.id, len(card.uploads), name, visit.settings(card, name), visit.choice("language", card).strip())
        for card, name in some
    ]
    return visit.get("corpus-id"), reading(visit), models


def _some_rows(visit: Visit) -> list[tuple[Card, str]]:
    if found := rows(visit):
        return found
    raise InputError(
        message("page-no-scheme", "No scheme fits these files. Add the model's bpe.model or lexicon, or pick a scheme.")
    )
