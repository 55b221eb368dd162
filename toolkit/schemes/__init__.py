"""One module for each toolkit, and the registry from which the page and the commands are built."""

from pkgutil import resolve_name

from ..errors import choice_error
from .base import Scheme

# Simplest first: of schemes that fit a vocab equally well, the earlier one leads.
_REGISTRY = [
    "sherpa.text2token:CjkChar",
    "sherpa.text2token:Bpe",
    "sherpa.text2token:CjkCharBpe",
    "sherpa.text2token:FullPinyin",
    "sherpa.text2token:PartialPinyin",
    "sherpa.text2token:PhonePinyin",
    "sherpa.hotwords:Hotwords",
    "firered:FireRed",
    "funasr.pipeline:FunAsr",
    "wenet.scheme:WeNet",
    "sherpa.tts_char:TtsChar",
    "wav2vec2.scheme:Wav2Vec2",
    "sherpa.tts_lexicon:TtsLexicon",
    "uniaudio.phones:G2pEn",
    "f5:F5",
    "hf:HuggingFace",
]
_classes: list[type[Scheme]] = [resolve_name(f"{__name__}.{entry}") for entry in _REGISTRY]
SCHEMES = {scheme.name: scheme for scheme in _classes}


def scheme_named(name: str) -> type[Scheme]:
    if not isinstance(name, str) or name not in SCHEMES:
        raise choice_error("scheme", str(name), SCHEMES)
    return SCHEMES[name]
