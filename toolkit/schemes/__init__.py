"""A module or folder for each toolkit, and the registry from which the page and the commands are built."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from ..errors import choice_error
from ..messages import message
from ..pipeline.scheme import Scheme
from .coqui.error_lines import COQUI_ERRORS
from .kaldi.error_lines import KALDI_ERRORS
from .piper.error_lines import PIPER_ERRORS
from .sherpa.error_lines import SHERPA_ERRORS

# Every line that is encoded is compared with these, so they are known without importing all the schemes.
ERROR_LINES = (*SHERPA_ERRORS, *PIPER_ERRORS, *COQUI_ERRORS, *KALDI_ERRORS)

# Simplest first: of schemes that fit a vocab equally well, the earlier one leads.
_REGISTRY = {
    "cjkchar": "sherpa.text2token:CjkChar",
    "bpe": "sherpa.text2token:Bpe",
    "cjkchar+bpe": "sherpa.text2token:CjkCharBpe",
    "fpinyin": "sherpa.text2token:FullPinyin",
    "ppinyin": "sherpa.text2token:PartialPinyin",
    "phone+ppinyin": "sherpa.text2token:PhonePinyin",
    "hotwords": "sherpa.hotwords:Hotwords",
    "firered": "firered.scheme:FireRed",
    "paraformer": "funasr.paraformer:Paraformer",
    "funasr": "funasr.pipeline:FunAsr",
    "wenet": "wenet.scheme:WeNet",
    "tts-char": "sherpa.tts_char:TtsChar",
    "wav2vec2": "transformers.wav2vec2:Wav2Vec2",
    "tts-lexicon": "sherpa.tts_lexicon:TtsLexicon",
    "g2p-en": "uniaudio.phones:G2pEn",
    "f5": "f5.scheme:F5",
    "hf": "hf.scheme:HuggingFace",
    "kaldi": "kaldi.scheme:Kaldi",
    "bbpe": "icefall.scheme:ByteBpe",
    "espnet": "espnet.scheme:Espnet",
    "nemo": "nemo.scheme:Nemo",
    "sensevoice": "funasr.sensevoice:SenseVoice",
    "whisper": "transformers.whisper:Whisper",
    "mms-tts": "transformers.mms:MmsTts",
    "coqui": "coqui.scheme:Coqui",
    "tts-phrase": "sherpa.tts_phrase:TtsPhrase",
    "melo": "sherpa.melo:Melo",
    "piper": "piper.scheme:Piper",
    "kokoro": "kokoro.scheme:Kokoro",
}


class _Schemes(Mapping[str, type[Scheme]]):
    """A scheme's module is imported when it is first asked for, so that a command starts quickly."""

    def __getitem__(self, name: str) -> type[Scheme]:
        return _resolved(_REGISTRY[name])

    def __iter__(self) -> Iterator[str]:
        return iter(_REGISTRY)

    def __len__(self) -> int:
        return len(_REGISTRY)


SCHEMES = _Schemes()


@cache
def _resolved(entry: str) -> type[Scheme]:
    scheme: type[Scheme] = resolve_name(f"{__name__}.{entry}")
    return scheme


def scheme_named(name: str) -> type[Scheme]:
    if not isinstance(name, str) or name not in _REGISTRY:
        raise choice_error(message("a-scheme", "scheme"), str(name), _REGISTRY)
    return SCHEMES[name]
