"""Runs a library that can crash in a process of its own: one line of JSON in, and one line out."""

import atexit
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any


class ChildProcess:
    def __init__(self, program: Path, *arguments: str) -> None:
        self._arguments = (str(program), *arguments)
        self._lock = threading.Lock()
        self._child: Any = None
        atexit.register(self.stop)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._disown)

    def ask(self, request: object) -> Any:
        """None if the child ended before it answered."""
        with self._lock:
            if self._child is None or self._child.poll() is not None:
                self._start()
            reply = b""
            try:
                with suppress(OSError):
                    self._child.stdin.write(json.dumps(request).encode() + b"\n")
                    self._child.stdin.flush()
                    reply = self._child.stdout.readline()
            finally:
                if not reply.endswith(b"\n"):  # after an interrupt too, or the next caller gets this reply
                    self.stop()
            return json.loads(reply) if reply.endswith(b"\n") else None

    def _start(self) -> None:
        self.stop()
        self._child = subprocess.Popen(
            [sys.executable, "-P", *self._arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def stop(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            # Given the chance, a child removes its temporary files.
            with suppress(OSError, ValueError, subprocess.TimeoutExpired):
                child.communicate(timeout=2)
            child.kill()
            child.wait()

    def _disown(self) -> None:
        """A forked worker starts its own child, and must not keep its parent's alive."""
        child, self._child, self._lock = self._child, None, threading.Lock()
        if child is not None:
            child.stdin.raw.close()
            child.stdout.raw.close()
            child.returncode = 0
