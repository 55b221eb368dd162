"""A vocab of pieces without its BPE model."""

import pytest

from tests.common import sample
from toolkit import InputError, Tokenizer, measure_coverage, open_model
from toolkit.diagnosis.keywords import check_keywords
from toolkit.models.fit import schemes_for

SCHEMES = {"bpe": {}, "cjkchar+bpe": {}, "hotwords": {"unit": "cjkchar+bpe"}}


@pytest.fixture
def bare(write):
    def make(name):
        vocab = sample(name).scheme.vocab
        return Tokenizer(name, open_model(vocab=write(vocab.source.data.decode())), SCHEMES[name])

    return make


@pytest.mark.parametrize("name", SCHEMES)
@pytest.mark.parametrize("text", ["GO HOME", "go HOME", "Hello", "ＧＯ", "GO\u200bON", "GO 2 HOME", "CAFÉ", "你好 GO!"])
def test_it_finds_the_losses_that_the_model_would(bare, name, text):
    found, exact = bare(name).encode(text), sample(name).encode(text)
    assert (found.outcome, found.fixed_text) == (exact.outcome, exact.fixed_text)
    assert (found.approximate, found.ids, {token.id for token in found.tokens}) == (True, None, {None})
    assert "approximate" in found.verdict
    assert "bpe.model" in found.caveats[0]


@pytest.mark.parametrize("name", ["bpe", "cjkchar+bpe"])
def test_the_vocab_is_matched_to_its_scheme(bare, name):
    assert schemes_for("encode", bare(name).scheme.files)[0] == name


def test_keywords_get_fixes_but_no_tokens(bare):
    checked = check_keywords(bare("bpe").scheme, "go\nGO\n")
    assert [(bool(each.faults), each.fixed_line) for each in checked.keywords] == [(True, "GO"), (False, None)]
    assert checked.file == ""
    assert checked.changes[1] == "Lines whose tokens only the BPE model knows are left out. See line 2."


def test_a_corpus_is_not_counted(bare, write):
    with pytest.raises(InputError, match="needs a BPE model"):
        measure_coverage(write("GO\n", "corpus"), [bare("bpe")])


def test_a_vocab_of_characters_is_still_refused(tokenizer):
    with pytest.raises(InputError, match="needs a BPE model"):
        tokenizer("bpe", "▁ G O").encode("GO")
