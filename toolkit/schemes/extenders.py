"""How the schemes that have one module each take more tokens."""

from collections.abc import Mapping

from ..files.source import Source
from ..messages import Message, message
from .extension import Extender
from .kaldi import Kaldi
from .mms_tts import MmsTts
from .wav2vec2.extender import TransformersExtender


@Kaldi.has
class KaldiExtender(Extender[Kaldi]):
    def objection(self, configs: Mapping[str, Source]) -> Message:
        return message(
            "extend-kaldi",
            "Kaldi's words.txt is made together with L.fst. Add the words to the lexicon, and run prepare_lang.sh.",
        )


MmsTts.has(TransformersExtender)
