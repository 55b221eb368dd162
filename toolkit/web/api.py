"""The endpoints for `gradio_client`. They keep nothing, and return the command line's JSON."""

import threading
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

import gradio as gr
from gradio.events import api
from pydantic import ValidationError, validate_call

from .. import InputError, Model, Tokenizer, check_keywords, limits
from ..api import vocabs
from ..api.catalog import ROLES, no_such_scheme, scheme_names
from ..files.model.bundle import Bundle, open_bundle
from ..files.model.hub_address import is_address
from ..messages import message
from ..models.opening import model_in
from .hub_fetch import Fetch
from .storage import uploaded_path

File = gr.FileData | None
Location = gr.FileData | str | None  # an archive or one file, or hf:ORG/NAME
Settings = dict[str, Any] | None
Json = dict[str, Any]

_AT_WORK = 2  # which bounds the memory; a call that waits for the Hub does not count
_working = threading.Semaphore(_AT_WORK)


def build() -> None:
    for endpoint in (encode, decode, check, identify, keywords, convert, diff):
        api(
            _refusing(endpoint),
            api_name=endpoint.__name__,
            concurrency_limit=_AT_WORK + limits.PAGE_HUB_MODELS,
            concurrency_id="api",
        )


def encode(
    text: str,
    scheme: str | None = None,
    vocab: File = None,
    bpe_model: File = None,
    lexicon: File = None,
    seg_dict: File = None,
    punc_list: File = None,
    settings: Settings = None,
    format: str | None = None,
    encoding: str | None = None,
    model: Location = None,
) -> Json:
    """One line under one scheme, as `vocabscope encode --json` prints it."""
    companions = {"bpe_model": bpe_model, "lexicon": lexicon, "seg_dict": seg_dict, "punc_list": punc_list}
    return (
        Tokenizer(_offered(scheme), _open(model, format, encoding, vocab=vocab, **companions), settings)
        .encode(text)
        .as_json()
    )


def decode(
    ids: str,
    scheme: str | None = None,
    vocab: File = None,
    ctc: bool = False,
    settings: Settings = None,
    format: str | None = None,
    encoding: str | None = None,
    model: Location = None,
) -> Json:
    """One line of ids or tokens, as `vocabscope decode --json` prints it."""
    return Tokenizer(_offered(scheme), _open(model, format, encoding, vocab=vocab), settings).decode(ids, ctc).as_json()


def check(
    vocab: File = None,
    bpe_model: File = None,
    lexicon: File = None,
    seg_dict: File = None,
    model_size: int | None = None,
    format: str | None = None,
    encoding: str | None = None,
    model: Location = None,
) -> Json:
    """The report on a vocab or a model, as `vocabscope check --json` prints it."""
    files = {"vocab": vocab if model else None, "bpe_model": bpe_model, "lexicon": lexicon, "seg_dict": seg_dict}
    return vocabs.check(_open(model or vocab, format, encoding, **files), model_size).as_json()


def identify(model: gr.FileData | str, encoding: str | None = None) -> Json:
    """Whose a model is, as `vocabscope identify --json` prints it."""
    return _open(model, None, encoding).identify().as_json()


def keywords(
    text: str,
    scheme: str | None = None,
    model: Location = None,
    bpe_model: File = None,
    lexicon: File = None,
    kind: str | None = None,
    settings: Settings = None,
    purpose: str | None = None,
    fix: bool = False,
) -> Json:
    """Each line of a list as `vocabscope keywords --json` prints it, and the file that the toolkit takes."""
    opened = _open(model, None, None, bpe_model=bpe_model, lexicon=lexicon)
    given = opened.choosing(settings=settings) if scheme is None else Tokenizer(_offered(scheme), opened, settings)
    checked = check_keywords(given, text, kind, purpose=purpose, fix=fix)
    return {"kind": checked.kind, "lines": checked.as_json(), "notes": checked.notes, "file": checked.file}


def convert(model: gr.FileData | str, to: str | None = None, add: list[str] | None = None) -> Json:
    """A vocab in another format, with what was changed."""
    return vocabs.convert(_open(model, None, None), to, add or ())._asdict()


def diff(old: gr.FileData | str, new: gr.FileData | str) -> Json:
    """The difference between two vocabs, as `vocabscope diff --json` prints it."""
    return vocabs.diff(_open(old, None, None), _open(new, None, None)).as_json()


def _offered(scheme: str | None) -> str | None:
    if scheme is not None and scheme not in scheme_names():
        raise no_such_scheme(scheme)
    return scheme


def _open(model: Location, format: str | None, encoding: str | None, **files: File) -> Model:
    if isinstance(model, str) and not is_address(model):  # it would name a file on the server
        raise InputError(message("api-model", "Upload the model with handle_file, or name it as hf:ORG/NAME."))
    paths = {role: uploaded_path(file.path) for role in ROLES if (file := files.get(role))}
    if isinstance(model, str):
        return model_in(_fetched(model, encoding), paths, format, encoding)
    return model_in(open_bundle(uploaded_path(model.path), encoding) if model else None, paths, format, encoding)


def _fetched(location: str, encoding: str | None) -> Bundle:
    """Another call may work while this one waits."""
    _working.release()
    try:
        return Fetch(location, encoding).awaited()
    finally:
        _working.acquire()


def _refusing(endpoint: Callable[..., Json]) -> Callable[..., Json]:
    """Gradio passes on whatever JSON it is sent, so the arguments are checked against their annotations."""
    checked = validate_call(endpoint)

    @wraps(endpoint)
    def refusing(*arguments: Any) -> Json:
        try:
            with _working:
                return checked(**dict(zip(signature(endpoint).parameters, arguments, strict=False)))
        except ValidationError as error:
            fault = error.errors()[0]
            raise gr.Error(f"The argument {fault['loc'][0]} is wrong. {fault['msg']}.", print_exception=False) from None
        except InputError as error:
            raise gr.Error(str(error), print_exception=False) from None

    return refusing
