"""Text for generated corpora."""

import random

FRAGMENTS = [
    *["GATE", "gate", "THE", "Well", "KINDER", "你好", "打開", "乾", "发", "第", "の", "ı", "cаt", "[noise]", "(", ")"],
    *["7", "42", "-", ",", ".", "，", "‘", "’", "%", "\u200b", "e\u0301", *" " * 8],
]


def sentences(count):
    rng = random.Random(1)
    words = ["".join(rng.choices("abcdefgh", k=rng.randint(2, 6))) for _ in range(200)]
    return [" ".join(rng.choices(words, k=6)) for _ in range(count)]
