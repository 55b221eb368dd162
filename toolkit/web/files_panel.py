"""The drop zone, and the list in which a file's role, format and encoding can be corrected."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import gradio as gr

from toolkit.errors import InputError
from toolkit.files.model_files import ROLES
from toolkit.files.vocab_reader import FORMATS
from toolkit.web.html import render
from toolkit.web.session import Session, hidden_box, panel, parse_box
from toolkit.web.store import ExpiredError, Store
from toolkit.web.workspace import Upload, Workspace

ENCODINGS = ("utf-8", "gb18030", "big5", "shift_jis", "euc_kr", "utf-16", "cp1252")

# Two at a time for all visitors, which bounds the memory that parsing takes.
_PARSING: dict[str, Any] = {
    "concurrency_id": "parsing",
    "concurrency_limit": 2,
    "trigger_mode": "multiple",
    "show_progress": "hidden",
    "api_visibility": "private",
}


def build(session: Session) -> None:
    with gr.Row(elem_id="files-row"):
        zone = gr.File(file_count="multiple", elem_id="files", show_label=False, min_width=260)
        listing = panel(_listing(Workspace()), id="file-list", min_width=320)
    action = hidden_box("file-action")

    def on_upload(ticket: str, paths: list[str] | None) -> tuple[str, str, None]:
        return *add_files(session.store, ticket or "", [*map(Path, paths or ())]), None

    def on_action(ticket: str, request: str) -> tuple[str, str]:
        return edit_files(session.store, ticket or "", parse_box(request))

    outputs = [session.ticket, listing]
    zone.upload(on_upload, [session.ticket, zone], [*outputs, zone], api_name="upload", **_PARSING)
    action.change(on_action, [session.ticket, action], outputs, **_PARSING)


def add_files(store: Store, ticket: str, paths: list[Path]) -> tuple[str, str]:
    """The new ticket and the new listing. A file that is refused leaves the others in place."""
    messages = []
    try:
        workspace = store.get(ticket)
    except ExpiredError:
        workspace, messages = Workspace(), ["Your earlier files had expired, so only the new ones are here."]
    for path in paths:
        try:
            grown = workspace.adding(path)
            ticket, workspace = store.put(ticket, grown), grown
        except InputError as error:
            messages.append(str(error))
    return ticket, _listing(workspace, messages)


def edit_files(store: Store, ticket: str, request: dict[str, str]) -> tuple[str, str]:
    if request.get("action") == "clear":
        return store.put(ticket, Workspace()), _listing(Workspace())
    workspace = Workspace()
    try:
        workspace = store.get(ticket)
        edited = _edited(workspace, request.get("file", ""), request.get("action", ""), request.get("value", ""))
        return store.put(ticket, edited), _listing(edited)
    except InputError as error:
        return ticket, _listing(workspace, [str(error)])


def _edited(workspace: Workspace, name: str, action: str, value: str) -> Workspace:
    upload = next((upload for upload in workspace.uploads if upload.name == name), None)
    if upload is None:
        return workspace
    if action == "remove":
        return workspace.replacing(upload, None)
    if action == "role":
        role = next((role for role in ROLES if role == value), None)
        workspace = workspace.replacing(upload, Upload.parsing(upload.source, role))
    elif action == "format":
        workspace = workspace.replacing(upload, Upload.parsing(upload.source, upload.role, value or None))
    elif action == "encoding" and value in ENCODINGS:
        workspace = workspace.replacing(upload, Upload.parsing(replace(upload.source, encoding=value)))
    return workspace.picking(name)


def _listing(workspace: Workspace, messages: Sequence[str] = ()) -> str:
    return render(
        "files.html", workspace=workspace, messages=messages, roles=ROLES, formats=FORMATS, encodings=ENCODINGS
    )
