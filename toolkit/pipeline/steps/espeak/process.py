"""espeak-ng holds process-wide state and can crash, so each build lives in a child process, one call at a time."""

import atexit
import json
import os
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ....errors import InputError
from ....messages import message

_CHILD = Path(__file__).with_name("child.py")
_VOICE = re.compile(r"(?:[a-z]{1,8}/)?[A-Za-z0-9_+-]{1,30}")  # espeak-ng would open any other name as a path


class Failure(NamedTuple):
    reason: str  # a whole sentence


_CRASH = Failure(message("espeak-crashed", "espeak-ng crashed on this text, or did not finish."))


class Espeak:
    def __init__(self, build: str, seconds: float = 30) -> None:
        self._build, self.seconds = build, seconds
        self._lock = threading.Lock()
        self._child: Any = None
        atexit.register(self.stop)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._disown)

    def phonemize(self, voice: str, texts: Sequence[str], rough: bool = False) -> list[str | Failure]:
        """In one round trip, unless a text crashes espeak-ng. Then the others still get their phonemes.

        `rough` phonemes are good enough to find a word by.
        """
        if not _VOICE.fullmatch(voice):
            raise InputError(
                message("espeak-bad-voice", "{voice!q} is no name of an espeak-ng voice, as en-us is.", voice=voice)
            )
        reply = self._ask([voice, texts, rough, self.seconds])
        if reply is None:
            if len(texts) == 1:
                return [_CRASH]
            half = len(texts) // 2
            return self.phonemize(voice, texts[:half], rough) + self.phonemize(voice, texts[half:], rough)
        if isinstance(reply, dict):
            raise InputError(
                message(
                    "espeak-no-voice",
                    "espeak-ng cannot start with the voice {voice!q} ({error}). Choose one that it has, such as en-us.",
                    voice=voice,
                    error=reply["raised"],
                )
            )
        return [each if isinstance(each, str) else _raised(each["raised"]) for each in reply]

    def _ask(self, request: object) -> Any:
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
            [sys.executable, "-P", _CHILD, self._build],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def stop(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            # Given the chance, phonemizer removes its temporary copy of the library.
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


def _raised(error: str) -> Failure:
    return Failure(message("espeak-raised", "The phonemizer fails with {error!q}.", error=error))
