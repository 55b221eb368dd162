"""What is on this machine of a model of the Hub, for when the Hub cannot be asked. A server never comes here."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from .hub_address import Address


def keep(key: str, data: bytes) -> None:
    """A cache that cannot be written is no reason to fail."""
    place = _place(key)
    with suppress(OSError):
        place.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=place.parent, delete=False) as file:
            file.write(data)
        Path(file.name).replace(place)


def kept(key: str) -> bytes | None:
    with suppress(OSError):
        return _place(key).read_bytes()
    return None


def downloaded(address: Address) -> Path | None:
    """The folder or file, if Hugging Face's own libraries have fetched it."""
    from huggingface_hub import constants

    root = Path(constants.HF_HUB_CACHE) / f"models--{address.repository.replace('/', '--')}"
    commit = address.revision
    with suppress(OSError, ValueError):
        commit = (root / "refs" / commit).read_text("ascii").strip()
    place = root / "snapshots" / commit / address.path.lstrip("/")
    return place if os.path.exists(place) else None  # noqa: PTH110 (Path.exists can raise)


def _place(key: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_ASSETS_CACHE) / "vocabscope" / hashlib.sha256(key.encode(errors="replace")).hexdigest()
