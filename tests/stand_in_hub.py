"""A stand-in for the Hugging Face Hub, on loopback. A repository's name says how it behaves."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from tests.files.shipping import onnx_bytes
from tests.folders import WAV2VEC2
from tests.weights import graph, safetensors

FILES = {
    ".gitattributes": b"x",
    "vocab.json": b'{"a": 0}',
    "model.safetensors": bytes(1_000_000),
    "en/low/tokens.txt": b"a 0\n",
    "en/low/voice.onnx": onnx_bytes(bytes(5_000_000), voice="en-us"),
}
_SMALL = {"lexicon.txt": "你好 你 好\n".encode(), "tokens.txt": "<blk> 0\n你 1\n好 2\n".encode()}
_WEIGHTS = {
    **{name: json.dumps(content).encode() for name, content in WAV2VEC2.items()},
    "model.safetensors": safetensors({"lm_head.weight": (5, 50_000)}),
    "model.onnx": graph({"logits": ["batch", "frames", 4]}, numbers=250_000),
    **{f"adapter.{n}.safetensors": safetensors({"other": (1,)}) for n in range(250)},
}
_REPOSITORIES = {
    "weights": _WEIGHTS,
    "many": {f"{n}.txt": b"a" for n in range(201)},
    **dict.fromkeys(("small", "private", "slow", "stalled", "failing"), _SMALL),
}
_ERRORS = {"gated": (403, "GatedRepo"), "absent": (404, "RepoNotFound"), "broken": (418, ""), "busy": (503, "")}
_PAGE_ENTRIES = 100


class Request(NamedTuple):
    path: str
    authorization: str | None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, query = unquote(urlsplit(self.path).path), urlsplit(self.path).query
        self.server.requests.append(Request(path, self.headers.get("Authorization")))
        if not (match := re.fullmatch(r"(?:/api/models)?/org/(\w+)/(tree|resolve)/(main|v1|v9)/?(.*)", path)):
            return None  # the connection is closed with no answer
        name, action, revision, file = match.groups()
        if revision == "v9":
            return self.reply(404, code="RevisionNotFound")
        if name in _ERRORS and (name != "gated" or action == "resolve"):  # the Hub lists a gated model's files
            return self.reply(_ERRORS[name][0], code=_ERRORS[name][1])
        if name == "private" and "Authorization" not in self.headers:
            return self.reply(401, code="RepoNotFound")
        if (name, file) == ("failing", "lexicon.txt"):
            return self.reply(500)
        if (name, file) in (("slow", ""), ("stalled", "tokens.txt")):
            self.server.go_on.wait()
        files = _SMALL if revision == "v1" else _REPOSITORIES.get(name, FILES)
        if action == "tree":
            return self.list(files, file, int(query) if query.isdecimal() else 0)
        data, span = files[file], re.findall(r"\d+", self.headers.get("Range", ""))
        if is_part := span and name != "whole":
            data = data[int(span[0]) : int(span[1]) + 1]
        self.server.sent[file] = self.server.sent.get(file, 0) + len(data)
        return self.reply(206 if is_part else 200, data)

    def list(self, files, folder, start):
        found = [{"type": "file", "path": p, "size": len(d)} for p, d in files.items() if p.startswith(folder)]
        if not found:
            return self.reply(404, code="EntryNotFound")
        end = start + _PAGE_ENTRIES
        link = f'<http://{self.headers["Host"]}{urlsplit(self.path).path}?{end}>; rel="next"' * (end < len(found))
        return self.reply(200, json.dumps(found[start:end]).encode(), link=link)

    def reply(self, status, data=b"", code="", link=""):
        with suppress(ConnectionError):  # the client has stopped waiting
            self.send_response(status)
            for header in {"Content-Length": str(len(data)), "X-Error-Code": code, "Link": link}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@contextmanager
def stand_in_hub(home):
    """`variables` point a process at it. The repositories `slow` and `stalled` wait until `go_on` is set."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.sent, server.requests, server.go_on = {}, [], threading.Event()
        server.variables = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(home),
            "HF_TOKEN": "",
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": "0",
            "VOCABSCOPE_NO_HUB": "",
            "VOCABSCOPE_VISITORS_HUB_TOKEN": "",
            "no_proxy": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.go_on.set()
            server.shutdown()
