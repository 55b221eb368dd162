"""Why a NeMo model takes no new token."""

from collections.abc import Mapping

from ...files.source import Source
from ...messages import Message, message
from ...pipeline.parts.extender import Extender
from .scheme import Nemo


@Nemo.has
class NemoExtender(Extender[Nemo]):
    def objection(self, configs: Mapping[str, Source]) -> Message:
        return message(
            "extend-nemo",
            "NeMo gives the blank the id after the last token, so a new token would move it. Build a new vocab, and "
            "give it to NeMo's change_vocabulary.",
        )
