"""Paths, generated text and small helpers that several test files use."""

import random
import sys
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

from toolkit import Tokenizer

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "vocab"
VOCABSCOPE = [sys.executable, "-m", "toolkit"]

_CLEAN = [*"你好世界银行重长地的了", "重庆", "银行", "HELLO", "WORLD", "IT'S", "A", " ", " ", " "]
_AWKWARD = [
    *"開㐀𠀀〇ßİÄéＡａа▁|，。.,?!:-'’“%$\t\u3000\xa0\u200b\u0301\u00ad😀²①",
    *["hello", "Read", "refuse", "e\u0301", "ﬁ", "7", "42", "3.5", "2nd", "i.e.", "etc.", "  ", "<unk>", "<s>", "@@"],
]

speech = st.lists(st.sampled_from(_CLEAN * 2 + _AWKWARD), max_size=10).map("".join)
any_line = speech | st.text(st.characters(exclude_categories=["Cs"]), max_size=20)


def generated_lines(count, fragments=None):
    """Seeded lines, of which about half are clean Chinese or English."""
    draw = random.Random(0)
    pools = [fragments] if fragments else [_CLEAN[:13], _CLEAN[13:], _CLEAN, _CLEAN * 2 + _AWKWARD]
    return ["".join(draw.choices(draw.choice(pools), k=draw.randint(1, 9))) for _ in range(count)]


@cache
def sample(scheme, *settings):
    return Tokenizer(scheme, settings=dict(setting.split("=") for setting in settings))


def pieces(result):
    return [token.text for token in result.tokens]


def sources(result):
    return [token.span and result.text[slice(*token.span)] for token in result.tokens]


def unknowns(result):
    return [token.text for token in result.tokens if token.status == "oov"]
