"""A program that runs one build of espeak-ng: a JSON request on each line in, a JSON reply on each line out.

It imports nothing of this package, and ends when its input does, which is when its parent ends.
"""

import faulthandler
import json
import os
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any
from unicodedata import normalize

Phonemize = Callable[[str], str]


@cache
def _piper_phonemizer() -> Any:
    if spec := find_spec("piper"):  # its __init__ is not run, since that loads onnxruntime
        sys.modules["piper"] = module_from_spec(spec)
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()


@cache
def _arabic_vowels() -> Any:
    from piper.tashkeel import TashkeelDiacritizer

    return TashkeelDiacritizer()


def piper(voice: str, rough: bool) -> Phonemize:
    """A line end closes each sentence. Piper loads the voice again for each text, which `rough` saves."""
    espeak, bridge = _piper_phonemizer(), import_module("piper.espeakbridge")
    bridge.set_voice(voice)
    prepare = _arabic_vowels() if voice == "ar" else str

    def roughly(text: str) -> str:
        return normalize("NFD", " ".join(clause[0] for clause in bridge.get_phonemes(prepare(text))))

    def exactly(text: str) -> str:
        return "".join("".join(sentence) + "\n" for sentence in espeak.phonemize(voice, prepare(text)))

    return roughly if rough else exactly


def kokoro(voice: str, rough: bool) -> Phonemize:
    return _kokoro_phonemizer(voice)


@lru_cache(maxsize=4)  # each holds a copy of the library
def _kokoro_phonemizer(voice: str) -> Phonemize:
    import espeakng_loader
    from phonemizer.backend import EspeakBackend
    from phonemizer.backend.espeak.wrapper import EspeakWrapper

    EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
    EspeakWrapper.set_library(espeakng_loader.get_library_path())
    backend = EspeakBackend(voice, preserve_punctuation=True, with_stress=True)

    def phonemize(text: str) -> str:
        lines = [line.strip("\r\n") for line in text.strip().split(os.linesep) if line.strip()]
        return os.linesep.join(backend.phonemize(lines)) if lines else ""

    return phonemize


def _attempt(phonemize: Phonemize, text: str) -> str | dict[str, str]:
    try:
        return phonemize(text)
    except Exception as error:
        return {"raised": str(error)}


def serve(build: Callable[[str, bool], Phonemize]) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # espeak-ng prints
    for request in sys.stdin:
        voice, texts, rough, seconds = json.loads(request)
        faulthandler.dump_traceback_later(seconds, exit=True)  # this also ends a loop inside C
        try:
            phonemize = build(voice, rough)
        except Exception as error:
            reply: object = {"raised": str(error)}
        else:
            reply = [_attempt(phonemize, text) for text in texts]
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    serve({"piper": piper, "kokoro": kokoro}[sys.argv[1]])
