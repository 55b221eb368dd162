"""One-click examples. Each teaches something about one scheme, on its samples."""

from typing import NamedTuple


class Example(NamedTuple):
    label: str
    text: str
    scheme: str
    lesson: str


OPENING_TEXT = "打開台灯 PLAY MUSIC"
EXAMPLES = [
    Example("Lower case", "hey computer", "bpe", "Most English models know only capitals, and nothing folds case."),
    Example("Traditional character", "打開台灯", "cjkchar", "One unknown character costs the whole keyword."),
    Example(
        "Invisible character", "你好\u200b世界", "cjkchar", "Text pasted from the web can carry zero-width spaces."
    ),
    Example("Space in a wake word", "你好 小问", "ppinyin", "To the pinyin schemes, a space is a token."),
    Example("Polyphone", "慢慢地走", "ppinyin", "Nothing is unknown, yet 地 is not read as it is spoken here."),
    Example("Silent digits", "Take gate 7.", "tts-char", "A character voice skips what it does not know."),
    Example("Vanishing %", "5% refuse it", "g2p-en", "The number is spelled out, but the % is deleted unspoken."),
]
