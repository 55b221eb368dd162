"""The endpoints for `gradio_client`. They keep nothing, and return the command line's JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import gradio as gr
from gradio.events import api
from gradio.utils import get_upload_folder

import toolkit
from toolkit.errors import InputError
from toolkit.files.model_files import ModelFiles

File = gr.FileData | None


def build() -> None:
    for endpoint in (encode, decode, check):
        api(endpoint, api_name=endpoint.__name__, concurrency_limit=2, concurrency_id="api")


def encode(
    text: str,
    scheme: str,
    vocab: File = None,
    bpe_model: File = None,
    lexicon: File = None,
    seg_dict: File = None,
    punc_list: File = None,
    settings: dict[str, Any] | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> dict[str, Any]:
    """One line under one scheme, as `vocabscope encode --json` prints it."""
    with _refusals():
        files = _read(
            format, encoding, vocab=vocab, bpe_model=bpe_model, lexicon=lexicon, seg_dict=seg_dict, punc_list=punc_list
        )
        return toolkit.Tokenizer(scheme, files, settings).encode(text).as_json()


def decode(
    ids: str,
    scheme: str,
    vocab: File = None,
    ctc: bool = False,
    settings: dict[str, Any] | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> dict[str, Any]:
    """One line of ids or tokens, as `vocabscope decode --json` prints it."""
    with _refusals():
        return toolkit.Tokenizer(scheme, _read(format, encoding, vocab=vocab), settings).decode(ids, ctc).as_json()


def check(
    vocab: gr.FileData,
    bpe_model: File = None,
    lexicon: File = None,
    seg_dict: File = None,
    model_size: int | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> dict[str, Any]:
    """A vocab's report, as `vocabscope check --json` prints it."""
    with _refusals():
        files = _read(format, encoding, vocab=vocab, bpe_model=bpe_model, lexicon=lexicon, seg_dict=seg_dict)
        return toolkit.check(files, model_size).as_json()


def _read(format: str | None, encoding: str | None, **files: object) -> ModelFiles:
    paths = {role: _uploaded_path(file) for role, file in files.items() if file is not None}
    return toolkit.read_files(**paths, format=format, encoding=encoding)


def _uploaded_path(file: object) -> Path:
    # Gradio passes on whatever the caller sent, and an error message would quote any file that it named.
    given = file.get("path") if isinstance(file, dict) else None
    if isinstance(given, str) and "\0" not in given:
        path = Path(given).resolve()
        if path.is_relative_to(Path(get_upload_folder()).resolve()):
            return path
    raise InputError("A file must be uploaded. Wrap its path in gradio_client.handle_file.")


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise gr.Error(str(error), print_exception=False) from None
