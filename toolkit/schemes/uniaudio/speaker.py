"""How UniAudio's English front end speaks a text."""

import re
from collections.abc import Iterable

from ...pipeline.parts.speaker import Speaker
from ...pipeline.scheme import Scheme
from ...results import Token

# One character for each phone, so that no comparison can start in the middle of one.
_VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split()  # noqa: SIM905
_CONSONANTS = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH".split()  # noqa: SIM905
_CODES = {phone: chr(ord("A") + at) for at, phone in enumerate([*_VOWELS, *_CONSONANTS])}
_PHONE = re.compile("[A-Z]+")


class G2pEnSpeaker(Speaker[Scheme]):
    vowels = "".join(map(_CODES.__getitem__, _VOWELS))

    @property
    def reads_text(self) -> bool:
        return True

    @property
    def step(self) -> str:
        return "g2p_en"

    def speech(self, tokens: Iterable[Token]) -> str:
        return " ".join(token.text for token in tokens if token.status == "ok" and token.text != "|")

    def word_count(self, speech: str) -> int:
        """Its spaces part phones, and it never spells a word out by itself."""
        return 1

    def sounds(self, speech: str) -> str:
        return "".join(_CODES.get(phone, "") for phone in _PHONE.findall(speech))
