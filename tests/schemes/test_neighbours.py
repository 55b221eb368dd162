"""The quirks of FireRedASR, WeNet, wav2vec2, F5-TTS and tokenizer.json."""

import pytest
from tokenizers import Tokenizer as Library
from tokenizers import models, pre_tokenizers

from tests.common import pieces, sample, sources, unknowns
from toolkit import InputError, Tokenizer, open_model


def test_firered_keeps_spans_through_upper_casing(tokenizer):
    result = tokenizer("firered", "<unk> A S 㐀").encode("aß㐀")
    assert (pieces(result), sources(result)) == (["A", "S", "S", "㐀"], ["a", "ß", "ß", "㐀"])


def test_firered_never_finds_its_space_token(tokenizer):
    result = tokenizer("firered", "<unk> <space> A 你").encode("a a 你")
    assert (result.ids, result.outcome) == ([2, 0, 2, 3], "unk")


def test_firered_settings():
    assert sample("firered").encode("你，the").detokenized == "你 THE"
    assert unknowns(sample("firered", "replace-punc=false").encode("你？")) == ["?"]
    assert sample("firered", "join=/", "replace-spm-space=false").encode("你 the").detokenized == "你/▁THE"


def test_wenet_without_a_model_keeps_case_and_only_joins(tokenizer):
    result = tokenizer("wenet", "<unk> ▁ a").encode(" a A ")
    assert (result.ids, result.detokenized) == ([2, 1, 0], "a▁<unk>")


def test_wenet_with_a_model_upper_cases():
    assert sample("wenet").encode("你the").detokenized == "你 THE"


def test_wenet_skips_unknowns_if_the_vocab_has_no_unk(tokenizer):
    result = tokenizer("wenet", "a").encode("aba")
    assert (result.ids, result.outcome) == ([0, 0], "skipped")


def test_wav2vec2_cuts_out_long_entries_with_their_spaces(tokenizer):
    assert pieces(tokenizer("wav2vec2", "<unk> | A CH").encode("A CH A A")) == ["A", "CH", "A", "|", "A"]


def test_ctc_collapses_repeats_before_it_removes_the_pad(tokenizer):
    assert tokenizer("wav2vec2", "<pad> <unk> | A").decode("3 3 0 3 2 2 3", ctc=True).detokenized == "AA A"


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("你好", [" ", "ni2", " ", "hao3"]),
        ("好ok;“a”", [" ", "hao3", " ", "o", "k", ",", '"', "a", '"']),
        ("a:bc", ["a", ":", "b", "c"]),
    ],
)
def test_f5_tokens(text, tokens):
    assert pieces(sample("f5").encode(text)) == tokens


def test_f5_turns_an_unknown_into_the_space():
    result = sample("f5").encode("ø")
    assert (result.ids, result.outcome, result.verdict) == ([0], "unk", "F5-TTS turns “ø” into a space")


@pytest.fixture
def hf(write):
    def hf(unk_token=None, longest=None):
        library = Library(models.BPE({"[UNK]": 0, "a": 1}, [], unk_token=unk_token))
        library.pre_tokenizer = pre_tokenizers.Whitespace()
        if longest:
            library.enable_truncation(longest)
        return Tokenizer("hf", open_model(vocab=write(library.to_str(), "tokenizer.json")))

    return hf


def test_hf_shows_the_text_behind_an_unknown(hf):
    result = hf("[UNK]").encode("a b")
    assert (result.ids, unknowns(result), result.outcome) == ([1, 0], ["b"], "unk")


def test_hf_reports_what_the_library_drops_without_a_trace(hf):
    for result in (hf().encode("a b"), hf("[UNK]", longest=1).encode("a a")):
        assert (result.ids, result.outcome, result.problems[0].span[1]) == ([1], "skipped", 3)


def test_hf_names_a_tokenizer_that_the_library_cannot_load(write):
    files = open_model(vocab=write('{"model": {"type": "Odd", "vocab": {"a": 0}}}', "tokenizer.json"))
    with pytest.raises(InputError, match=r"tokenizer\.json: the library `tokenizers` cannot use"):
        Tokenizer("hf", files).encode("a")


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"blank": 1}, "Choose from: add-blank"), ({"nfc": "maybe"}, "true or false"), ({"bos-id": -1}, "whole number")],
)
def test_a_bad_setting_says_what_would_do(settings, message):
    with pytest.raises(InputError, match=message):
        Tokenizer("tts-char", settings=settings)
