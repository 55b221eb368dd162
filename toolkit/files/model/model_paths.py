"""Where a model's files lie on disk, so that no output replaces one of them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from .members import Member
from .weights import named_as_weights

_PART_OF_A_MODEL = re.compile(
    r"(.*config.*|hyperparams|tokenizer|special_tokens_map|added_tokens|vocabscope-build|.*\.onnx)\.(json|ya?ml)"
    r"|train\.yaml|(merges|lexicon)\.txt|seg_dict|.*\.model",
    re.IGNORECASE,
)


def paths_of_model(places: Sequence[Path], members: Iterable[Member]) -> list[Path]:
    """The places, and what belongs to them. A folder's files are listed too, because they may be links."""
    inside = [place / member.path for place in places if place.is_dir() for member in members]
    folders = dict.fromkeys(place.parent for place in places if place.is_file())
    return [*places, *inside, *(path for folder in folders for path in _parts_in(folder))]


def _parts_in(folder: Path) -> list[Path]:
    """A vocab that is given alone still needs the config, the companions and the weights that lie beside it."""
    with suppress(OSError):  # A folder may allow its files to be read, but not to be listed.
        named = (p for p in folder.iterdir() if _PART_OF_A_MODEL.fullmatch(p.name) or named_as_weights(p.name))
        return [*filter(Path.is_file, named)]
    return []
