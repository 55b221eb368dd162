"""Every public function explains each parameter, and answers a wrong type with InputError and nothing else."""

import inspect
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import toolkit
from tests.common import SAMPLES, sample
from toolkit import InputError, Model, Tokenizer, open_model

VOCAB = SAMPLES / "bpe-tokens.txt"
NEVER_RIGHT = [object(), 1.5, b"a", [object()], [[1, 2]], {1: 2.5}, np.array(1.5), pd.DataFrame({1: [1.5, 2.5]})]
RIGHT_FOR_SOME = [None, 0, -1, True, "", "\0", "\ud800", [], [None], ["a", 1], Path("no/such"), np.array(["a", "b"])]


def calls():
    """Each public callable, with arguments that work."""
    model, letters = open_model(VOCAB), sample("wav2vec2")
    corpus = {"corpus": ["Hello ж"]}
    return {
        "open_model": (open_model, {"location": VOCAB}),
        "open_models": (toolkit.open_models, {"location": VOCAB}),
        "Tokenizer": (Tokenizer, {"scheme": "cjkchar", "files": model}),
        "scheme_named": (toolkit.scheme_named, {"name": "f5"}),
        "encode": (letters.encode, {"text": "A"}),
        "decode": (letters.decode, {"items": [5]}),
        "choosing": (model.choosing, {}),
        "schemes": (model.schemes, {}),
        "check": (toolkit.check, {"files": model}),
        "convert": (toolkit.convert, {"files": model}),
        "diff": (toolkit.diff, {"old": model, "new": model}),
        "check_keywords": (toolkit.check_keywords, {"tokenizer": sample("cjkchar"), "text": "你好"}),
        "html_report": (toolkit.html_report, {"subject": [letters], "lines": ["A"]}),
        "measure_coverage": (toolkit.measure_coverage, corpus | {"tokenizers": [letters]}),
        "fix_corpus": (toolkit.fix_corpus, corpus | {"tokenizer": letters}),
        "extend_vocab": (toolkit.extend_vocab, corpus | {"folder": "out", "tokenizer": letters}),
        "score": (toolkit.score, {"references": ["Hello ж"], "hypotheses": ["HELLO"], "tokenizer": letters}),
        "build_vocab": (toolkit.build_vocab, corpus | {"folder": "out", "scheme": "wav2vec2"}),
    }


CALLS = calls()


def test_no_public_function_is_left_out():
    assert {name for name in toolkit.__all__ if inspect.isfunction(getattr(toolkit, name))} <= CALLS.keys()


@pytest.mark.parametrize("name", CALLS)
def test_each_parameter_is_explained(name):
    function = CALLS[name][0]
    assert re.findall(r"^    (\w+): ", inspect.getdoc(function), re.MULTILINE) == [
        *inspect.signature(function).parameters
    ]


@pytest.mark.parametrize("name", CALLS)
def test_wrong_arguments(name, tmp_path, monkeypatch):
    function, right = CALLS[name]

    def outcome(folder, /, **changed):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        try:
            result = function(**right | changed)
            if isinstance(result, Model):  # Its files are read when they are first needed.
                result.identify()
        except InputError:
            return "refused"
        except Exception as error:
            return repr(error)
        return "accepted"

    assert outcome("right") == "accepted"
    faults = []
    for parameter in inspect.signature(function).parameters:
        for at, value in enumerate(NEVER_RIGHT + RIGHT_FOR_SOME):
            found = outcome(f"{parameter}{at}", **{parameter: value})
            if found != "refused" and (at < len(NEVER_RIGHT) or found != "accepted"):
                faults.append(f"{parameter}={value!r}: {found}")
    assert not faults, "\n".join(faults)


def test_the_message_names_the_argument_and_both_types():
    with pytest.raises(InputError, match=r"^column must be str \| None, not int\.$"):
        toolkit.measure_coverage(["A"], sample("wav2vec2"), column=2)
