"""The configs at which Coqui stops."""

from ...files.vocab.in_config import config_of
from ...messages import Message
from ...pipeline.parts.checker import Checker
from ...pipeline.parts.evidence import section
from ...pipeline.scheme import Scheme
from . import characters


class CoquiChecker(Checker[Scheme]):
    def refusal(self) -> str | None:
        config = config_of(self.vocab) or {}
        fault = characters.build(section(config, "characters"), bool(config.get("use_phonemes"))).fault
        return fault if isinstance(fault, Message) and fault.code == "coqui-duplicates" else None
