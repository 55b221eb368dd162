"""A program that runs rule FSTs through kaldifst, as sherpa-onnx does. It imports nothing of this package.

A request is the seconds allowed, the text, an FST's digest, and its bytes. Without them, the reply may be false.
"""

import base64
import faulthandler
import json
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import kaldifst

_MOST_KEPT, _MOST_BYTES = 20, 2_000_000_000


def _loaded(encoded: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "rule.fst")).write_bytes(base64.b64decode(encoded))
        return kaldifst.TextNormalizer(str(path))


def serve() -> None:
    with suppress(ImportError, ValueError):  # A damaged header can ask for any amount of memory.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    rules: dict[str, Any] = {}
    for request in sys.stdin:
        seconds, text, digest, encoded = json.loads(request)
        faulthandler.dump_traceback_later(seconds, exit=True)
        if encoded is not None:
            rules = {**(rules if len(rules) < _MOST_KEPT else {}), digest: _loaded(encoded)}
        reply = digest in rules and rules[digest](text)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    serve()
