"""One module for each toolkit, and the registry from which the page and the commands are built."""

from pkgutil import resolve_name

from ..errors import choice_error
from .base import Scheme

# Simplest first: of schemes that fit a vocab equally well, the earlier one leads.
_REGISTRY = [
    "text2token:CjkChar",
    "text2token:Bpe",
    "text2token:CjkCharBpe",
    "text2token:FullPinyin",
    "text2token:PartialPinyin",
    "text2token:PhonePinyin",
    "hotwords:Hotwords",
    "firered:FireRed",
    "funasr:FunAsr",
    "wenet:WeNet",
    "tts_char:TtsChar",
    "wav2vec2:Wav2Vec2",
    "tts_lexicon:TtsLexicon",
    "uniaudio:G2pEn",
    "f5:F5",
    "hf:HuggingFace",
]
_classes: list[type[Scheme]] = [resolve_name(f"{__name__}.{entry}") for entry in _REGISTRY]
SCHEMES = {scheme.name: scheme for scheme in _classes}


def scheme_named(name: str) -> type[Scheme]:
    if not isinstance(name, str) or name not in SCHEMES:
        raise choice_error("scheme", str(name), SCHEMES)
    return SCHEMES[name]
