"""`hf:` against a stand-in for the Hub. huggingface_hub reads its variables once, so each case is a process."""

import json
import os
import subprocess
import sys

import pytest

from tests.common import ROOT
from tests.files.shipping import opened_apart
from tests.stand_in_hub import stand_in_hub
from toolkit.files.model.hub_address import spelled

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")


@pytest.fixture
def hub(tmp_path):
    with stand_in_hub(tmp_path) as server:
        server.open = lambda location, **variables: opened_apart(location, **server.variables | variables)
        yield server


def identify(hub, location, **variables):
    return run(hub, "identify", location, **variables)


def run(hub, *arguments, **variables):
    command = [sys.executable, "-m", "vocabscope", *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ | hub.variables | variables, capture_output=True, text=True)


@pytest.mark.parametrize(("variable", "used"), [("hf_in_the_variable",) * 2, ("", "hf_in_the_file")])
def test_a_command_uses_the_users_own_token(hub, tmp_path, variable, used):
    (tmp_path / "token").write_text("hf_in_the_file")
    assert identify(hub, "hf:org/private", HF_TOKEN=variable, VOCABSCOPE_VISITORS_HUB_TOKEN="hf_named").returncode == 0
    assert {request.authorization for request in hub.requests} == {f"Bearer {used}"}


def test_a_file_that_did_not_arrive_is_neither_passed_over_nor_asked_for_again(hub):
    done = identify(hub, "hf:org/failing")
    assert (done.returncode, "lexicon.txt: the Hub answered with the error 500" in done.stderr) == (2, True)
    assert sum(request.path.endswith("lexicon.txt") for request in hub.requests) == 1


def test_only_small_files_and_metadata_are_fetched(hub):
    assert hub.open("hf:org/model") == {
        "en/low/tokens.txt": "a 0\n",
        "en/low/voice.onnx": {"voice": "en-us"},
        "model.safetensors": None,
        "vocab.json": '{"a": 0}',
    }
    assert hub.sent.keys() == {"en/low/tokens.txt", "en/low/voice.onnx", "vocab.json"}
    assert sum(hub.sent.values()) < 100_000


def test_a_lost_connection_is_not_tried_again(hub):
    endpoint = f"http://127.0.0.1:{hub.server_port}/silent"
    assert "could not be reached" in hub.open("hf:org/model", HF_ENDPOINT=endpoint)
    assert len(hub.requests) == 1


def test_a_subfolder(hub):
    assert [*hub.open("hf:org/model/en/low/")] == ["tokens.txt", "voice.onnx"]


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("hf:org/gated", "is gated"),
        ("hf:org/absent", "no such model"),
        ("hf:org/model/de", "no such folder"),
        ("hf:org/broken", "error 418"),
        ("hf:org/busy", "error 503"),
        ("hf:org/whole", "cannot send a part"),
        ("hf:org/many", "more than 200 downloads"),
    ],
)
def test_refusals(hub, location, message):
    assert message in hub.open(location)


@pytest.mark.parametrize(
    ("location", "variables", "message"),
    [
        ("hf:org/model", {"VOCABSCOPE_NO_HUB": "1"}, "switched off"),
        ("hf:org/model", {"HF_HUB_OFFLINE": "1"}, "HF_HUB_OFFLINE is set"),
        ("org/model", {}, "write hf:org/model"),
        ("hf:org/a--b", {}, "hf:ORG/NAME"),
        ("hf:model", {}, "hf:ORG/NAME"),
        ("hf:org/model/../other", {}, "hf:ORG/NAME"),
    ],
)
def test_the_hub_is_not_asked(hub, location, variables, message):
    assert message in hub.open(location, **variables)
    assert not hub.requests


@pytest.mark.parametrize(
    ("given", "short"),
    [
        ("https://huggingface.co/org/m?library=nemo", "hf:org/m"),
        ("hf.co/org/m/tree/main/", "hf:org/m"),
        ("https://huggingface.co/org/m/resolve/v1/a%20b/tokens.txt?download=true", "hf:org/m@v1/a b/tokens.txt"),
        ("https://huggingface.co/org/m/blob/refs%2Fpr%2F2/x.json", "hf:org/m@refs%2Fpr%2F2/x.json"),
        ("hf:org/m@refs/pr/2/en", "hf:org/m@refs%2Fpr%2F2/en"),
        ("hf:org/m/en@v1", "hf:org/m@v1/en"),
    ],
)
def test_an_address_has_one_short_form(given, short):
    assert (spelled(given), spelled(short)) == (short, short)


def test_a_revision_and_a_file(hub):
    assert [*hub.open("https://huggingface.co/org/model/blob/v1/tokens.txt")] == ["tokens.txt"]
    assert hub.open("hf:org/model/en/low/tokens.txt") == {"tokens.txt": "a 0\n"}
    assert "no such branch" in hub.open("hf:org/model@v9")


def test_a_model_that_was_opened_opens_offline(hub):
    online = hub.open("hf:org/model")
    hub.requests.clear()
    assert (hub.open("hf:org/model", HF_HUB_OFFLINE="1"), hub.requests) == (online, [])


def test_a_file_that_never_arrived_is_not_passed_over_offline(hub):
    identify(hub, "hf:org/failing")
    done = identify(hub, "hf:org/failing", HF_HUB_OFFLINE="1")
    assert (done.returncode, "lexicon.txt: the Hub cannot be asked" in done.stderr) == (2, True)


def test_only_a_command_reads_what_the_hubs_libraries_downloaded(hub, tmp_path):
    root = tmp_path / "hub" / "models--org--kept"
    for path, text in {"refs/main": "abc", "snapshots/abc/tokens.txt": "a 0\n"}.items():
        (root / path).parent.mkdir(parents=True)
        (root / path).write_text(text)
    assert hub.open("hf:org/kept", HF_HUB_OFFLINE="1") == {"tokens.txt": "a 0\n"}
    command = [sys.executable, "-m", "vocabscope", "encode", "--model", "hf:org/kept", "--json", "a"]
    offline = os.environ | hub.variables | {"HF_HUB_OFFLINE": "1"}
    assert (
        "may have more files" in subprocess.run(command, cwd=ROOT, env=offline, capture_output=True, text=True).stdout
    )
    hub.open("hf:org/small")
    for name in ("kept", "small"):
        code = "from toolkit.files.model import bundle as b\n"
        code += f"b.fetch_bundle('hf:org/{name}', None, b.hub.Transfer(True))"
        done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=offline, capture_output=True, text=True)
        assert "HF_HUB_OFFLINE is set" in done.stderr


def test_only_the_headers_of_weights_are_fetched(hub):
    report = json.loads(run(hub, "check", "hf:org/weights", "--json").stdout)
    [finding] = report["findings"]
    assert (report["model_size"], "model.onnx, the tensor logits has the size 4" in finding["message"]) == (5, True)
    assert max(hub.sent.values()) < 250_000
    assert sum(name.startswith("adapter") for name in hub.sent) == 19


def test_a_model_that_was_opened_without_its_weights_opens_offline(hub):
    assert run(hub, "encode", "ab", "--model", "hf:org/weights").returncode == 0
    assert "model.safetensors" not in hub.sent
    done = identify(hub, "hf:org/weights", HF_HUB_OFFLINE="1")
    assert (done.returncode, "output size = 4  (model.onnx)" in done.stdout) == (0, True)
