"""A fix is what the speaker said: it changes how words are written, and never which words there are."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.common import sample
from toolkit import Tokenizer

WORDS = ["We’re", "he'll", "well", "were", "O’Brien", "idea", "money", "It", "AGAIN", "dogs"]
GAPS = [" ", " ", ", ", ". ", " – ", "—", "-", "\xa0: ", "…", " (", ") ", " “", "” ", "; ", "!", "_"]


@pytest.mark.parametrize("scheme", ["wav2vec2", "bpe", "cjkchar+bpe", "wenet", "hotwords"])
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), min_size=1, max_size=6))
def test_the_words_of_a_line_survive_its_fixes(scheme, parts):
    line = "".join(word + gap for word, gap in parts).strip()
    if (fixed := sample(scheme).encode(line).fixed_text) is not None:
        assert re.findall(r"[\w']+", fixed.upper().replace("_", " ")) == [
            word.upper().replace("’", "'") for word, _ in parts
        ]
        assert "  " not in fixed


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("We’re sure he’ll come", "WE'RE SURE HE'LL COME"),
        ("It is an idea – money talks", "IT IS AN IDEA MONEY TALKS"),
        ("« Oui » , dit-il !", "OUI DIT IL"),
        ("The U.S. army met J. Smith.", "THE U S ARMY MET J SMITH"),
        ("Mr. Brown came. Hmm.", "MR BROWN CAME HMM"),
        ("An X-ray", "AN X RAY"),
        *(
            (text, None)
            for text in ["I got a B- in math", "Ask Dr. Li", "Avant J.-C.", "Fruit, e.g. pears", "Go to example.com"]
        ),
    ],
)
@pytest.mark.parametrize("scheme", ["wav2vec2", "bpe"])
def test_marks(scheme, text, fixed):
    assert sample(scheme).encode(text).fixed_text == fixed


def test_an_apostrophe_is_deleted_only_where_it_parts_a_word_from_its_ending(tokenizer):
    letters = tokenizer("wav2vec2", "<unk> | e v d w l").model
    assert Tokenizer("wav2vec2", letters, language="tr").encode("ev’de").fixed_text == "evde"
    assert Tokenizer("wav2vec2", letters, language="en").encode("we’ll").fixed_text is None


def test_a_word_changes_as_a_whole(tokenizer):
    assert tokenizer("cjkchar", "头 发 很 乾 干 净").encode("頭髮很乾淨").fixed_text == "头发很干净"
    assert tokenizer("cjkchar", "乾 隆 头").encode("乾隆頭").fixed_text == "乾隆头"
    assert tokenizer("cjkchar", "I R A i r a q").encode("IRAQ").fixed_text == "iraq"
