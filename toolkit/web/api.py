"""The endpoints for `gradio_client`. They keep nothing, and return the command line's JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gradio as gr
from gradio.events import api

import toolkit
from toolkit.errors import InputError
from toolkit.files.model_files import ModelFiles
from toolkit.web.storage import uploaded_path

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
    given = {role: isinstance(file, dict) and file.get("path") for role, file in files.items() if file is not None}
    paths = {role: uploaded_path(path) for role, path in given.items()}
    return toolkit.read_files(**paths, format=format, encoding=encoding)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise gr.Error(str(error), print_exception=False) from None
