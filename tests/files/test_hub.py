"""`hf:` against a stand-in for the Hub. huggingface_hub reads its variables once, so each case is a process."""

import json
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

from tests.files.shipping import onnx_bytes, opened_apart

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")

FILES = {
    ".gitattributes": b"x",
    "vocab.json": b'{"a": 0}',
    "model.safetensors": bytes(1_000_000),
    "en/low/tokens.txt": b"a 0\n",
    "en/low/voice.onnx": onnx_bytes(bytes(5_000_000), voice="en-us"),
}
ERRORS = {"gated": (403, "GatedRepo"), "absent": (404, "RepoNotFound"), "broken": (418, "")}


class StandIn(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        if self.path != "/silent":
            self.reply(200)

    def do_GET(self):
        self.server.requests += 1
        path = unquote(urlsplit(self.path).path)
        if not (match := re.fullmatch(r"(?:/api/models)?/org/(\w+)/(tree|resolve)/main/?(.*)", path)):
            return self.reply(404)
        name, action, file = match.groups()
        if name in ERRORS and (name != "gated" or action == "resolve"):  # the Hub lists a gated model's files
            return self.reply(ERRORS[name][0], code=ERRORS[name][1])
        if action == "tree":
            files = {f"{n}.txt": b"a" for n in range(201)} if name == "many" else FILES
            found = [{"type": "file", "path": p, "size": len(d), "oid": "0"} for p, d in files.items()]
            found = [entry for entry in found if entry["path"].startswith(file)]
            return self.reply(200, json.dumps(found).encode()) if found else self.reply(404, code="EntryNotFound")
        data, span = FILES.get(file, b"a"), re.findall(r"\d+", self.headers.get("Range", ""))
        if is_part := span and name != "whole":
            data = data[int(span[0]) : int(span[1]) + 1]
        self.server.sent[file] = self.server.sent.get(file, 0) + len(data)
        return self.reply(206 if is_part else 200, data)

    def reply(self, status, data=b"", code=""):
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("X-Error-Code", code)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.sent, server.requests = {}, 0
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        usual = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path), "HF_TOKEN": ""}
        usual |= {"HF_HUB_OFFLINE": "0", "VOCABSCOPE_NO_HUB": "", "no_proxy": "127.0.0.1"}
        server.open = lambda location, **variables: opened_apart(location, **usual | variables)
        yield server
        server.shutdown()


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
    assert hub.requests == 1


def test_a_subfolder(hub):
    assert [*hub.open("hf:org/model/en/low/")] == ["tokens.txt", "voice.onnx"]


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("hf:org/gated", "is gated"),
        ("hf:org/absent", "no such model"),
        ("hf:org/model/de", "no such folder"),
        ("hf:org/broken", "error 418"),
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
        ("org/model", {}, "No such file"),
        ("hf:model", {}, "hf:ORG/NAME"),
        ("hf:org/model/../other", {}, "hf:ORG/NAME"),
    ],
)
def test_the_hub_is_not_asked(hub, location, variables, message):
    assert message in hub.open(location, **variables)
    assert not hub.requests
