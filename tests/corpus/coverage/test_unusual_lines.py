"""The quick search for lines that need more care misses none of them."""

import random

from toolkit.diagnosis.fixes.context import may_be_unusual, unusual_spans
from toolkit.pipeline.parts.chunks import Chunk

PARTS = [*"aée\u0301\u0316中かı\u1100\u212b\u0b47\u0b3e(7½", "[x]", "(sigh)", "Dr."]


def test_every_unusual_line_is_found():
    draw = random.Random(0)
    texts = ["".join(draw.choices(PARTS, k=draw.randint(1, 3))) for _ in range(2_000)]
    unusual = {line for line, text in enumerate(texts) if unusual_spans(text, "") and "." not in text[:-1]}
    assert unusual
    assert unusual <= set(Chunk((), texts).lines_with(may_be_unusual).tolist())


def test_plain_lines_are_spared():
    assert Chunk((), ["café", "[noise]", "打开", "a (", "b"]).lines_with(may_be_unusual).tolist() == [1, 3]
    assert Chunk((), []).lines_with(may_be_unusual).tolist() == []
