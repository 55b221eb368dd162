import json
import os
import socket
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from toolkit import Tokenizer, open_model
from toolkit.cli import main

os.environ |= {"GRADIO_ANALYTICS_ENABLED": "False", "HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_OFFLINE": "1"}
# Without cached bytecode, each command that a test starts would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
settings.register_profile(
    "quick", max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1_000)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    look_up = socket.getaddrinfo

    def guarded(host, *arguments, **keywords):
        assert host in ("127.0.0.1", "localhost", None), f"a test looked up {host}"
        return look_up(host, *arguments, **keywords)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def write(tmp_path):
    def write(content, name="tokens.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def tokenizer(write):
    """A tokenizer over a list of tokens, with ids from 0. A companion is a path, or the text of the file."""

    def tokenizer(scheme, tokens, settings=None, **companions):
        vocab = write(json.dumps(tokens.split() if isinstance(tokens, str) else tokens), "tokens.json")
        paths = {role: write(file, role) if isinstance(file, str) else file for role, file in companions.items()}
        return Tokenizer(scheme, open_model(vocab=vocab, **paths), settings)

    return tokenizer


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    def cli(*arguments):
        return Done(main([*map(str, arguments)]), *capsys.readouterr())

    return cli


@pytest.fixture
def nltk_packages():
    """Writes tiny stand-ins for NLTK's data: `i` is OY1, and every word is a verb."""

    def install(folder):
        (dictionary := folder / "corpora/cmudict").mkdir(parents=True)
        (dictionary / "cmudict").write_text("I 1 OY1\nI 2 AY1\n")
        (tagger := folder / "taggers/averaged_perceptron_tagger_eng").mkdir(parents=True)
        for part, value in {"weights": {}, "tagdict": {}, "classes": ["VB"]}.items():
            (tagger / f"{tagger.name}.{part}.json").write_text(json.dumps(value))
        return dictionary, tagger

    return install
