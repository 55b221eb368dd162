"""The files of a model as it is shipped: a folder, an archive, one file, or a repository on the Hugging Face Hub."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from ... import limits
from ...errors import file_error
from ...messages import Message, message
from ..source import StrPath, codec_name, explained_os_errors
from . import hub, hub_cache
from .archives import is_archive as is_archive
from .archives import read_archive
from .hub_address import is_address, read_address
from .listing import MemberList
from .members import DownloadError, Member

_LIKE_A_REPOSITORY = re.compile(r"\w[\w-]*/\w[\w.-]*", re.ASCII)


class Bundle(NamedTuple):
    name: str
    members: list[Member]  # in the order of their paths
    notes: list[Message]  # what was passed over


def open_bundle(location: StrPath, encoding: str | None = None) -> Bundle:
    """The Hub is asked only for a string that is one of its addresses, never for a Path."""
    codec_name(encoding)
    if isinstance(location, str) and is_address(location):
        return _open_repository(location, encoding)
    path = Path(location)
    if not os.fspath(location) or "\0" in os.fspath(location):
        raise file_error(repr(os.fspath(location)), message("bundle-no-path", "this is not a path. Name the model."))
    if isinstance(location, str) and _LIKE_A_REPOSITORY.fullmatch(location) and not os.path.lexists(path.parent):
        problem = message(
            "bundle-maybe-hub",
            "there is no such file or folder. If it is a model on the Hugging Face Hub, write {name}.",
            name="hf:" + location,
        )
        raise file_error(location, problem)
    listing = MemberList(Path(os.path.abspath(path)).name)  # noqa: PTH100 (resolve would give a link's target's name)
    if (archive := next(filter(os.path.isfile, path.parents), None)) and is_archive(archive):
        return _inside(archive, path.relative_to(archive).as_posix(), encoding)
    with explained_os_errors(path):
        is_folder = path.is_dir()
    if is_folder:
        _read_folder(path, listing)
    elif is_archive(path):
        read_archive(path, listing)
    else:
        return Bundle(listing.name, [Member.of_file(location, encoding=encoding)], [])
    return Bundle(listing.name, listing.members(encoding, strip_top=not is_folder), listing.notes())


def fetch_bundle(location: str, encoding: str | None, transfer: hub.Transfer) -> Bundle:
    """The files that matter of a model of the Hub, all fetched now, so that nothing waits for the network later."""
    codec_name(encoding)
    bundle = _list_repository(location, encoding, transfer)
    members = [member for member in bundle.members if member.matters]
    sizes = [member.size for member in members if not member.is_weights and 0 < member.size <= limits.FILE_BYTES]
    transfer.refuse_excess(location, sizes)
    transfer.received_bytes, transfer.expected_bytes = 0, sum(sizes)
    for member in members:
        member.content.detach()
    return bundle._replace(members=members)


def _inside(archive: Path, inner: str, encoding: str | None) -> Bundle:
    """A folder or a file in an archive, which is how one of several models is named."""
    whole = open_bundle(archive, encoding)
    members = [member for member in whole.members if f"{member.path}/".startswith(f"{inner}/")]
    if not members:
        problem = message(
            "bundle-not-inside", "the archive has no folder or file {name!q}. Check the name.", name=inner
        )
        raise file_error(whole.name, problem)
    renamed = [member.renamed(member.path.removeprefix(inner).lstrip("/") or member.name) for member in members]
    return Bundle(inner.rpartition("/")[2], renamed, whole.notes)


def _open_repository(location: str, encoding: str | None) -> Bundle:
    transfer = hub.Transfer()
    try:
        bundle = _list_repository(location, encoding, transfer)
    except DownloadError:
        address = read_address(location)
        if not (transfer.is_offline and (place := hub_cache.downloaded(address))):
            raise
        partial = message(
            "hub-snapshot",
            "The Hub was not reached, so the files in Hugging Face's cache were read. The model may have more files, "
            "or newer ones.",
        )
        bundle = open_bundle(place, encoding)
        return Bundle(address.name, bundle.members, [*bundle.notes, partial])
    if transfer.is_offline:
        bundle.notes.append(
            message("hub-cached", "The Hub was not reached, so this is the model as it was last opened.")
        )
    return bundle


def _list_repository(location: str, encoding: str | None, transfer: hub.Transfer) -> Bundle:
    listing = MemberList(location)
    hub.read_repository(location, listing, transfer)
    return Bundle(read_address(location).name, listing.members(encoding), listing.notes())


def _read_folder(root: Path, listing: MemberList) -> None:
    """A linked file is read, since Hugging Face's cache consists of them. A linked folder is not entered."""
    folders = [root]
    while folders:
        folder = folders.pop()
        with explained_os_errors(folder), os.scandir(folder) as entries:
            for path in map(Path, entries):
                relative = path.relative_to(root).as_posix()
                if not listing.wants(relative):
                    continue
                listing.count()
                if path.is_file():
                    listing.add(Member.of_file(path, relative).content)
                elif path.is_symlink():
                    listing.add_link(relative)
                elif path.is_dir():
                    folders.append(path)
