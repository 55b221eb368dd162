"""A voice's blanks and sentence ends are counted as `encode` gives them."""

import pytest

from tests.common import generated_lines, sample
from tests.corpus.counting import assert_counts_as_line_by_line

FRAGMENTS = [*"aB  ,,..?!-。，：；“行開", "the", "zorblat", "银行", "银 行"]


@pytest.mark.parametrize("blank", ["add-blank=true", "add-blank=false"])
@pytest.mark.parametrize(
    "variant",
    [("tts-char",), ("tts-char", "use-eos-bos=false"), ("tts-lexicon",), ("tts-phrase",), ("melo",)],
    ids=" ".join,
)
def test_every_way_to_end_a_line(write, variant, blank):
    assert_counts_as_line_by_line(write, sample(*variant, blank), generated_lines(150, FRAGMENTS))


@pytest.mark.parametrize("vocab", ["_ sil eos x ing2 #0", "_ x ing2 ，", "_ sil x ing2"])
def test_chinese_sentences(write, tokenizer, vocab):
    voice = tokenizer("tts-lexicon", vocab, lexicon="行 x ing2\n")
    assert_counts_as_line_by_line(write, voice, generated_lines(150, FRAGMENTS))
