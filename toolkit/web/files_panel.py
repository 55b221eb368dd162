"""The drop zone, and the list in which a file's role, format and encoding can be corrected."""

import threading
from collections.abc import Callable
from dataclasses import replace

from .. import limits
from ..diagnosis.findings import mismatch
from ..errors import InputError
from ..files.model_files import ROLES
from ..files.vocab_reader import FORMATS
from .html import render
from .storage import uploaded_path
from .visit import Action, Visit
from .workspace import Upload, Workspace

# Two at a time for all visitors, which bounds the memory that parsing takes.
_parsing = threading.Semaphore(2)


def view(visit: Visit) -> str:
    workspace = visit.workspace
    doubt = workspace.remembered("mismatch", lambda: mismatch(workspace.files()))
    return render("files.html", visit=visit, doubt=doubt, roles=ROLES, formats=FORMATS, limit=limits.FILE_BYTES)


def _add(visit: Visit, paths: str) -> None:
    """A file that is refused leaves the others in place."""
    refusals = []
    for path in paths.split("\n"):
        try:
            with _parsing:
                visit.keep(visit.workspace.adding(uploaded_path(path)))
        except InputError as error:
            refusals.append(str(error))
    visit.tell("add-files/failed", [*visit.notices("add-files/failed"), *refusals])


def _clear(visit: Visit, _: str) -> None:
    visit.keep(Workspace())


def _editing(edit: Callable[[Workspace, Upload, str], Workspace]) -> Action:
    """The action's value is the id of an upload, and after a space what was chosen for it."""

    def action(visit: Visit, value: str) -> None:
        id, _, chosen = value.partition(" ")
        for upload in (upload for upload in visit.workspace.uploads if upload.id == id):
            try:
                with _parsing:
                    visit.keep(edit(visit.workspace, upload, chosen))
            except InputError as error:
                visit.tell("add-files/failed", [str(error)])

    return action


def _with_role(workspace: Workspace, upload: Upload, chosen: str) -> Workspace:
    return workspace.replacing(upload, Upload.parsing(upload.source, next((r for r in ROLES if r == chosen), None)))


def _with_format(workspace: Workspace, upload: Upload, chosen: str) -> Workspace:
    return workspace.replacing(upload, Upload.parsing(upload.source, upload.role, chosen or None))


def _with_encoding(workspace: Workspace, upload: Upload, chosen: str) -> Workspace:
    return workspace.replacing(upload, Upload.parsing(replace(upload.source, encoding=chosen)))


ACTIONS: dict[str, Action] = {
    "add-files": _add,
    "clear-files": _clear,
    "remove-file": _editing(lambda workspace, upload, _: workspace.removing(upload)),
    "pick-file": _editing(lambda workspace, upload, _: workspace.picking(upload.name)),
    "set-role": _editing(_with_role),
    "set-format": _editing(_with_format),
    "set-encoding": _editing(_with_encoding),
}
