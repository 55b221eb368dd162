"""What the page calls each scheme, and the task under which its picker lists it."""

from typing import NamedTuple

from ..api.catalog import scheme_info
from ..messages import message

_KEYWORDS = message("task-keywords", "Wake words and hotwords")
_RECOGNITION = message("task-recognition", "Speech recognition")
_SYNTHESIS = message("task-synthesis", "Speech synthesis")
_OTHER = message("task-other", "Others")

TASKS = (_KEYWORDS, _RECOGNITION, _SYNTHESIS, _OTHER)


class Title(NamedTuple):
    task: str
    name: str
    gist: str  # short enough for one line under the name


_TITLES = {
    "cjkchar": Title(
        _KEYWORDS, message("title-cjkchar", "Characters"), message("gist-cjkchar", "one token a character")
    ),
    "bpe": Title(_KEYWORDS, message("title-bpe", "Word pieces"), message("gist-bpe", "SentencePiece splits the line")),
    "cjkchar+bpe": Title(
        _KEYWORDS, message("title-mixed", "Han and word pieces"), message("gist-mixed", "for Chinese with English")
    ),
    "fpinyin": Title(
        _KEYWORDS, message("title-fpinyin", "Whole pinyin"), message("gist-fpinyin", "one syllable a character")
    ),
    "ppinyin": Title(
        _KEYWORDS, message("title-ppinyin", "Initials and finals"), message("gist-ppinyin", "pinyin in two halves")
    ),
    "phone+ppinyin": Title(
        _KEYWORDS, message("title-phones", "Phones and pinyin"), message("gist-phones", "English from a lexicon")
    ),
    "hotwords": Title(
        _KEYWORDS, message("title-hotwords", "Hotwords"), message("gist-hotwords", "a recognizer's boosted phrase")
    ),
    "firered": Title(_RECOGNITION, "FireRedASR", message("gist-firered", "capitals, Han and word pieces")),
    "paraformer": Title(_RECOGNITION, "Paraformer", message("gist-paraformer", "FunASR's tokenizer of today")),
    "funasr": Title(
        _RECOGNITION, message("title-funasr", "FunASR, older"), message("gist-funasr", "words from a seg_dict")
    ),
    "wenet": Title(_RECOGNITION, "WeNet", message("gist-wenet", "characters or word pieces")),
    "wav2vec2": Title(_RECOGNITION, "wav2vec2", message("gist-wav2vec2", "letters, with | for a space")),
    "kaldi": Title(_RECOGNITION, "Kaldi, Vosk", message("gist-kaldi", "whole words")),
    "bbpe": Title(_RECOGNITION, message("title-bbpe", "Byte pieces"), message("gist-bbpe", "icefall's byte-level BPE")),
    "espnet": Title(_RECOGNITION, "ESPnet", message("gist-espnet", "characters, pieces or words")),
    "nemo": Title(_RECOGNITION, "NeMo", message("gist-nemo", "word pieces or characters")),
    "sensevoice": Title(_RECOGNITION, "SenseVoice", message("gist-sensevoice", "SentencePiece's own ids")),
    "whisper": Title(_RECOGNITION, "Whisper", message("gist-whisper", "byte pieces, after a prompt")),
    "tts-char": Title(
        _SYNTHESIS, message("title-tts-char", "Letter voice"), message("gist-tts-char", "letters with blanks between")
    ),
    "tts-lexicon": Title(
        _SYNTHESIS, message("title-tts-lexicon", "Lexicon voice"), message("gist-tts-lexicon", "each word's phones")
    ),
    "tts-phrase": Title(
        _SYNTHESIS, message("title-tts-phrase", "Phrase voice"), message("gist-tts-phrase", "the longest phrase first")
    ),
    "melo": Title(_SYNTHESIS, "MeloTTS", message("gist-melo", "phones with tones")),
    "g2p-en": Title(
        _SYNTHESIS, message("title-g2p-en", "English phones"), message("gist-g2p-en", "CMUdict, or a guess")
    ),
    "f5": Title(_SYNTHESIS, "F5-TTS", message("gist-f5", "letters and numbered pinyin")),
    "mms-tts": Title(_SYNTHESIS, "MMS-TTS", message("gist-mms-tts", "letters, in Transformers")),
    "coqui": Title(_SYNTHESIS, "Coqui TTS", message("gist-coqui", "letters, after a cleaner")),
    "piper": Title(_SYNTHESIS, "Piper", message("gist-piper", "phonemes from espeak-ng")),
    "kokoro": Title(_SYNTHESIS, "Kokoro", message("gist-kokoro", "phonemes from espeak-ng")),
    "hf": Title(_OTHER, "tokenizer.json", message("gist-hf", "whatever that file says")),
}


def title_of(scheme: str) -> Title:
    return _TITLES.get(scheme) or Title(_OTHER, scheme_info(scheme).toolkit, scheme_info(scheme).summary)
