"""The drop zone, and the list in which a file's role, format and encoding can be corrected."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import gradio as gr

from toolkit import limits
from toolkit.diagnosis.findings import mismatch
from toolkit.errors import InputError
from toolkit.files.model_files import ROLES
from toolkit.files.vocab_reader import FORMATS
from toolkit.web.html import render
from toolkit.web.session import Session, panel, parse_box
from toolkit.web.storage import uploaded_path
from toolkit.web.store import ExpiredError, Store
from toolkit.web.workspace import Upload, Workspace

ENCODINGS = ("utf-8", "gb18030", "big5", "shift_jis", "euc_kr", "utf-16", "cp1252")

# Two at a time for all visitors, which bounds the memory that parsing takes.
_parsing = ThreadPoolExecutor(2)


def build(session: Session) -> None:
    async def change_files(values: list[str]) -> tuple[str, str]:
        ticket, request = map(str, values)
        return await asyncio.wrap_future(_parsing.submit(_change, session.store, ticket, parse_box(request)))

    label, remedy = "Drop your model's files, or click", "Give the vocab or its companion, not the model's weights."
    zone = render("zone.html", label=label, limit=limits.FILE_BYTES, remedy=remedy, multiple=True)
    connect = "window.vocabscope.files.connectModel(element, upload, server.change_files)"
    with gr.Row(elem_id="files"):
        panel(zone, id="model-zone", js_on_load=connect, server_functions=[change_files])
        panel(f'<div class="listing">{_listing(Workspace())}</div>', id="file-list")


def _change(store: Store, ticket: str, request: dict[str, str]) -> tuple[str, str]:
    if request.get("action") == "add":
        return add_files(store, ticket, [*map(uploaded_path, request.get("value", "").split("\n"))])
    return _edit_files(store, ticket, request)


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


def _edit_files(store: Store, ticket: str, request: dict[str, str]) -> tuple[str, str]:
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
    if doubt := mismatch(workspace.files()):
        messages = [*messages, f"{doubt} Remove what is left over; a corpus or a keyword list goes in its own tab."]
    return render(
        "files.html", workspace=workspace, messages=messages, roles=ROLES, formats=FORMATS, encodings=ENCODINGS
    )
