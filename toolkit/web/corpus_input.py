"""What every step of the Corpus tab works on: the corpus, how it is read, and the models under their schemes."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from .. import InputError, Tokenizer, limits
from ..api.catalog import SERVED, scheme_names
from ..api.coverage import Corpus, CorpusFile
from ..messages import message
from . import corpus_upload, storage
from .uploads import Upload
from .visit import Visit
from .workspace import Card

_BLOCK_BYTES = 1 << 18  # Small blocks keep the progress bar moving, and let Cancel act soon.


class ReadOptions(NamedTuple):
    """How the visitor wants the corpus to be read. What is None is recognised."""

    layout: str | None
    column: str | None
    encoding: str | None


class Target(NamedTuple):
    card: Card
    scheme: str


def path(visit: Visit, name: str = "corpus") -> Path:
    if not visit.get(name):
        raise InputError(
            message(
                "page-no-corpus", "There is no corpus yet. Drop a file of transcripts in the first box of this tab."
            )
        )
    with suppress(InputError):  # The path may be from before a restart.
        # Only a folder that we unpacked is accepted, because another could hold every visitor's uploads.
        if (found := storage.uploaded_path(visit.get(name))).is_file() or corpus_upload.is_unpacked(found):
            return found
    raise InputError(message("page-corpus-gone", "The corpus is no longer on the server. Drop it in again."))


def key(visit: Visit, name: str) -> str:
    """The key of a choice that is forgotten when another corpus is dropped in."""
    return f"{visit.get('corpus-id')}:{name}"


def read_options(visit: Visit) -> ReadOptions:
    return ReadOptions(*(visit.get(key(visit, f"read/{name}")).strip() or None for name in ReadOptions._fields))


def corpus(visit: Visit, name: str = "corpus") -> Corpus:
    place = path(visit, name)
    pattern = CorpusFile(None, read_options(visit).encoding, limits.PAGE_CORPUS_UNPACKED_BYTES, _BLOCK_BYTES)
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


def rows(visit: Visit) -> list[Target]:
    """Each model under the schemes that were ticked for it, or else under its own."""
    found = []
    for card in visit.cards:
        with suppress(InputError):  # The card already says that its toolkit is not covered.
            found += [Target(card, name) for name in ticked_schemes(visit, card) or _usual_schemes(visit, card)]
    return found


def tokenizers(visit: Visit) -> list[Tokenizer]:
    return [visit.tokenizer(*row) for row in _some_rows(visit)]


def target(visit: Visit) -> Target:
    """The one row for which a corpus is mended or a vocab is extended."""
    found = _some_rows(visit)
    return next((row for row in found if f"{row.card.id}/{row.scheme}" == visit.get("target")), found[0])


def inputs(visit: Visit, some: list[Target]) -> object:
    """All that a result for these rows depends on."""
    models = [(card.id, [*map(_version, card.uploads)], name, visit.settings(card, name)) for card, name in some]
    return visit.get("corpus-id"), read_options(visit), visit.text_language, models


def _version(upload: Upload) -> object:
    return upload.id, upload.role, upload.format, upload.member.encoding


def _some_rows(visit: Visit) -> list[Target]:
    if found := rows(visit):
        return found
    raise InputError(
        message("page-no-scheme", "No scheme fits these files. Add the model's bpe.model or lexicon, or pick a scheme.")
    )
