"""The full report on a vocab, and the difference between two."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

from ..errors import InputError
from ..files.model_files import ModelFiles
from ..files.vocab import Vocab
from .findings import Finding, find_faults
from .fit import fitting_schemes
from .loaders import LOADERS, Load, predict_load


@dataclass(frozen=True)
class VocabReport:
    format: str
    size: int
    schemes: list[str]
    loads: dict[str, Load]
    findings: list[Finding]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {
            "loads": {loader: load._asdict() for loader, load in self.loads.items()},
            "findings": [finding._asdict() for finding in self.findings],
        }


def check(files: ModelFiles, model_size: int | None = None) -> VocabReport:
    """Check a vocab by itself, against its companions, and against the number of the model's outputs."""
    if (vocab := files.vocab) is None:
        raise InputError("There is no vocab to check. Give one.")
    if not isinstance(model_size, Integral | None):
        raise InputError(f"The model's size must be a whole number, not {type(model_size).__name__}.")
    loads = {loader: predict_load(vocab, loader) for loader in LOADERS}
    return VocabReport(vocab.format, len(vocab), fitting_schemes(files), loads, find_faults(vocab, files, model_size))


def diff(old: Vocab, new: Vocab) -> dict[str, list[Any]]:
    old_texts, new_texts = dict.fromkeys(old.texts), dict.fromkeys(new.texts)
    return {
        "added": [text for text in new_texts if text not in old],
        "removed": [text for text in old_texts if text not in new],
        "moved": [
            {"text": text, "from": old.id_of[text], "to": new.id_of[text]}
            for text in old_texts
            if text in new and old.id_of[text] != new.id_of[text]
        ],
    }
