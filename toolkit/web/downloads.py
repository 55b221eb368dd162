"""Files for visitors to fetch."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import gradio as gr

from toolkit.files.output import whole_file
from toolkit.web.html import render
from toolkit.web.session import Session, errors_as_html, panel
from toolkit.web.storage import new_folder


def address(path: Path) -> str:
    return f"gradio_api/file={quote(path.as_posix())}"


def button(session: Session, label: str, id: str, make: Callable[..., tuple[str, str]], inputs: Sequence[Any]) -> None:
    """A button that downloads the name and text given by `make(visit, *inputs)`."""

    @errors_as_html
    def prepare(ticket: str, choices: str, *values: Any) -> str:
        name, text = make(session.visit(ticket, choices), *values)
        path = new_folder() / name
        with whole_file(path) as file:
            file.write(text)
        return render("download.html", name=name, address=address(path))

    with gr.Row(elem_classes="download-row"):
        start = gr.Button(label, size="md", scale=0, min_width=220, elem_id=id)
        link = panel(on_render="element.querySelector('a[download]')?.click()")
    start.click(
        prepare, [session.ticket, session.choices, *inputs], link, concurrency_limit=2, api_visibility="private"
    )
