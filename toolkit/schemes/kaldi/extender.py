"""Why Kaldi's table of words is not extended."""

from collections.abc import Mapping

from ...files.source import Source
from ...messages import Message, message
from ...pipeline.parts.extender import Extender
from .scheme import Kaldi


@Kaldi.has
class KaldiExtender(Extender[Kaldi]):
    def objection(self, configs: Mapping[str, Source]) -> Message:
        return message(
            "extend-kaldi",
            "Kaldi's words.txt is made together with L.fst. Add the words to the lexicon, and run prepare_lang.sh.",
        )
