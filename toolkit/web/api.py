"""The endpoints for `gradio_client`. They keep nothing, and return the command line's JSON."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

import gradio as gr
from gradio.events import api
from pydantic import ValidationError, validate_call

from .. import Tokenizer, read_files
from .. import check as check_files
from ..errors import InputError
from ..files.model_files import ModelFiles
from .storage import uploaded_path

File = gr.FileData | None


def build() -> None:
    for endpoint in (encode, decode, check):
        api(_refusing(endpoint), api_name=endpoint.__name__, concurrency_limit=2, concurrency_id="api")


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
    files = _read(
        format, encoding, vocab=vocab, bpe_model=bpe_model, lexicon=lexicon, seg_dict=seg_dict, punc_list=punc_list
    )
    return Tokenizer(scheme, files, settings).encode(text).as_json()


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
    return Tokenizer(scheme, _read(format, encoding, vocab=vocab), settings).decode(ids, ctc).as_json()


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
    files = _read(format, encoding, vocab=vocab, bpe_model=bpe_model, lexicon=lexicon, seg_dict=seg_dict)
    return check_files(files, model_size).as_json()


def _read(format: str | None, encoding: str | None, **files: File) -> ModelFiles:
    paths = {role: uploaded_path(file.path) for role, file in files.items() if file is not None}
    return read_files(**paths, format=format, encoding=encoding)


def _refusing(endpoint: Callable[..., dict[str, Any]]) -> Callable[..., dict[str, Any]]:
    """Gradio passes on whatever JSON it is sent, so the arguments are checked against their annotations."""
    checked = validate_call(endpoint)

    @wraps(endpoint)
    def refusing(*arguments: Any) -> dict[str, Any]:
        try:
            return checked(**dict(zip(signature(endpoint).parameters, arguments, strict=False)))
        except ValidationError as error:
            fault = error.errors()[0]
            raise gr.Error(f"The argument {fault['loc'][0]} is wrong. {fault['msg']}.", print_exception=False) from None
        except InputError as error:
            raise gr.Error(str(error), print_exception=False) from None

    return refusing
