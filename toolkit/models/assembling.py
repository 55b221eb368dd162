"""Puts one model together from files that lie in several places."""

import posixpath
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..errors import file_error
from ..files.model.members import Member
from ..files.model.model_files import Role
from ..messages import message
from .model import Model


def assembled(
    places: Sequence[str],
    left_out: Sequence[str],
    roles: Mapping[Role, str],
    format: str | None,
    encoding: str | None,
    encodings: Mapping[str, str],
) -> Model:
    """A file in a folder, an archive or a repository is named by that place, a slash, and its path there."""
    from ..files.model.bundle import open_bundle  # The archive readers are slow to import.

    bundles = {place: open_bundle(place, encoding) for place in places}
    codecs = {posixpath.normpath(path): name for path, name in encodings.items()}
    members: dict[str, Member] = {}
    for place, bundle in bundles.items():
        for member in bundle.members:
            is_the_place = len(bundle.members) == 1 and posixpath.basename(place) == member.path
            path = posixpath.normpath(place if is_the_place else f"{place}/{member.path}")
            members[path] = member.with_encoding(codecs.get(path, encoding))
    for path in map(posixpath.normpath, left_out):
        # A file that the model's folder would pass over anyway is no mistake.
        if members.pop(path, None) is None and not Path(path).is_file():
            raise file_error(path, message("model-not-its-file", "the model has no such file. Check the path."))
    assigned = {
        role: members.get(key := posixpath.normpath(path)) or Member.of_file(path, encoding=codecs.get(key, encoding))
        for role, path in roles.items()
    }
    name = bundles[places[0]].name if places else None
    notes = tuple(note for bundle in bundles.values() for note in bundle.notes)
    protected = tuple(Path(place).absolute() for place in (*places, *roles.values()))
    return Model(name, tuple(members.values()), assigned, format, notes, _places=protected)
