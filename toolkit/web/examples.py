"""One-click examples. Each teaches something about one scheme, on its samples."""

from typing import NamedTuple

from ..messages import message


class Demo(NamedTuple):
    label: str
    text: str
    scheme: str
    lesson: str


OPENING_TEXT = "打開台灯 PLAY MUSIC"
EXAMPLES = [
    Demo(
        message("example-case", "Lower case"),
        "hey computer",
        "bpe",
        message("lesson-case", "Most English models know only capitals, and nothing folds case."),
    ),
    Demo(
        message("example-traditional", "Traditional character"),
        "打開台灯",
        "cjkchar",
        message("lesson-traditional", "One unknown character costs the whole keyword."),
    ),
    Demo(
        message("example-invisible", "Invisible character"),
        "你好\u200b世界",
        "cjkchar",
        message("lesson-invisible", "Text pasted from the web can carry zero-width spaces."),
    ),
    Demo(
        message("example-space", "Space in a wake word"),
        "你好 小问",
        "ppinyin",
        message("lesson-space", "To the pinyin schemes, a space is a token."),
    ),
    Demo(
        message("example-polyphone", "Polyphone"),
        "慢慢地走",
        "ppinyin",
        message("lesson-polyphone", "Nothing is unknown, yet 地 is not read as it is spoken here."),
    ),
    Demo(
        message("example-digits", "Silent digits"),
        "Take gate 7.",
        "tts-char",
        message("lesson-digits", "A character voice skips what it does not know."),
    ),
    Demo(
        message("example-percent", "Vanishing %"),
        "5% refuse it",
        "g2p-en",
        message("lesson-percent", "The number is spelled out, but the % is deleted unspoken."),
    ),
]
