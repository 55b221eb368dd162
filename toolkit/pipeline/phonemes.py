"""Tells a vocab of phonemes from one of letters."""

import re

from ..files.vocab.vocab import Vocab
from ..messages import message

PHONEME_VOICE = message(
    "phoneme-voice",
    "This voice takes phonemes, and this scheme reads letters, so it gives no ids. For a Piper or Kokoro voice, "
    "choose the scheme piper or kokoro. If the voice has a lexicon, add it.",
)

_IPA_LETTER = re.compile("[\u0250-\u02af]")
_TEXT_VOICE = re.compile(rb'"phoneme_type"\s*:\s*"text"')
_LARGEST_INVENTORY = 500


def has_phonemes(vocab: Vocab) -> bool:
    """Languages that are written with ɛ or ɔ have a few such letters, not dozens, and no stress mark."""
    if len(vocab) > _LARGEST_INVENTORY or "ˈ" not in vocab:
        return False
    return sum(bool(_IPA_LETTER.match(text)) for text in vocab.texts) >= 15


def takes_phonemes(vocab: Vocab) -> bool:
    if vocab.format == "piper":
        return has_phonemes(vocab) and not _TEXT_VOICE.search(vocab.source.data)
    # Coqui's default vocab lists phonemes even for a voice that reads letters.
    return has_phonemes(vocab) and "<PAD>" not in vocab
