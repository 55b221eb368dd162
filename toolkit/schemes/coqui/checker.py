"""The configs at which Coqui stops."""

from ...files.model.folder import Folder
from ...files.model.members import Member
from ...messages import Message
from ...pipeline.parts.checker import Checker
from ...pipeline.parts.evidence import section
from ...pipeline.scheme import Scheme
from . import characters


class CoquiChecker(Checker[Scheme]):
    def refusal(self) -> str | None:
        if self.vocab.format != characters.CONFIG_FORMAT:
            return None
        member = Member.of_bytes("config.json", self.vocab.source.data)
        config = Folder((member,)).config(member)
        fault = characters.build(section(config, "characters"), bool(config.get("use_phonemes"))).fault
        return fault if isinstance(fault, Message) and fault.code == "coqui-duplicates" else None
