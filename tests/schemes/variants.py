"""Each scheme, with each setting that changes its path."""

from toolkit import SCHEME_NAMES

VARIANTS = [
    *((name,) for name in SCHEME_NAMES),
    ("funasr", "segment=longest"),
    ("funasr", "unlisted=spell", "punc=_ ，", "hotwords=世界", "seed=1"),
    ("hotwords", "unit=bpe"),
    ("tts-char", "add-blank=false", "use-eos-bos=true", "nfc=false"),
    ("wav2vec2", "do-lower-case=true"),
]
