"""One module for each toolkit, and the registry from which the page, the commands and the docs are built."""

from toolkit.errors import choice_error
from toolkit.schemes import (
    f5,
    firered,
    funasr,
    hf,
    hotwords,
    text2token,
    tts_char,
    tts_lexicon,
    uniaudio,
    wav2vec2,
    wenet,
)
from toolkit.schemes.base import Scheme

# Simplest first: of schemes that fit a vocab equally well, the earlier one leads.
_REGISTRY: list[type[Scheme]] = [
    text2token.CjkChar,
    text2token.Bpe,
    text2token.CjkCharBpe,
    text2token.FullPinyin,
    text2token.PartialPinyin,
    text2token.PhonePinyin,
    hotwords.Hotwords,
    firered.FireRed,
    funasr.FunAsr,
    wenet.WeNet,
    tts_char.TtsChar,
    wav2vec2.Wav2Vec2,
    tts_lexicon.TtsLexicon,
    uniaudio.G2pEn,
    f5.F5,
    hf.HuggingFace,
]
SCHEMES = {scheme.name: scheme for scheme in _REGISTRY}


def scheme_named(name: str) -> type[Scheme]:
    if name not in SCHEMES:
        raise choice_error("scheme", name, SCHEMES)
    return SCHEMES[name]
