"""espeak-ng holds process-wide state and can crash, so each build lives in a child process, one call at a time."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ....errors import InputError
from ....messages import message
from ..child_process import ChildProcess

_CHILD = Path(__file__).with_name("child.py")
_VOICE = re.compile(r"(?:[a-z]{1,8}/)?[A-Za-z0-9_+-]{1,30}")  # espeak-ng would open any other name as a path


class Failure(NamedTuple):
    reason: str  # a whole sentence


_CRASH = Failure(message("espeak-crashed", "espeak-ng crashed on this text, or did not finish."))


class Espeak(ChildProcess):
    def __init__(self, build: str, seconds: float = 30) -> None:
        super().__init__(_CHILD, build)
        self.seconds = seconds

    def phonemize(self, voice: str, texts: Sequence[str], rough: bool = False) -> list[str | Failure]:
        """In one round trip, unless a text crashes espeak-ng. Then the others still get their phonemes.

        `rough` phonemes are good enough to find a word by.
        """
        if not _VOICE.fullmatch(voice):
            raise InputError(
                message("espeak-bad-voice", "{voice!q} is no name of an espeak-ng voice, as en-us is.", voice=voice)
            )
        reply = self.ask([voice, texts, rough, self.seconds])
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


def _raised(error: str) -> Failure:
    return Failure(message("espeak-raised", "The phonemizer fails with {error!q}.", error=error))
