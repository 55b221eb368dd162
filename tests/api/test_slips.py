"""The usual slips in Python get a message that points to the remedy."""

import pytest

from toolkit import InputError, Tokenizer, fix_corpus, measure_coverage, open_model


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda: fix_corpus(["a"], Tokenizer("cjkchar")), "tokenizer="),
        (lambda: Tokenizer(open_model()), "files=model"),
        (lambda: Tokenizer(open_model(), str.split), "The scheme comes first"),
        (lambda: Tokenizer("cjkchar").decode(None), "verdict says why"),
        (lambda: measure_coverage([], Tokenizer("cjkchar")), "at least one line"),
        (lambda: open_model("some-org/some-model"), "hf:some-org/some-model"),
    ],
)
def test_a_slip_is_told_its_remedy(slip, said):
    with pytest.raises(InputError, match=said):
        slip()


def test_a_tokenizer_shows_its_scheme_and_its_vocab(write):
    assert repr(Tokenizer("cjkchar", open_model(vocab=write("a 0\n")))) == "<Tokenizer cjkchar for tokens.txt>"
