"""The quirks of sherpa-onnx: text2token, hotwords and voices."""

import pytest

from tests.common import SAMPLES, pieces, sample, sources, unknowns
from toolkit import InputError

BYTES = [f"<0x{byte:02X}>" for byte in range(256)]
MARKERS = ["<PAD>", "<EOS>", "<BOS>", "<BLNK>"]


def test_cjkchar_keeps_case_and_shows_every_unknown(tokenizer):
    result = tokenizer("cjkchar", "你 A").encode("你\u3000Aa 開")
    assert (pieces(result), unknowns(result)) == (["你", "A", "a", "開"], ["a", "開"])
    assert (result.outcome, result.ids, result.detokenized) == ("dropped", None, None)
    assert result.verdict.endswith("sherpa-onnx drops the whole line")


def test_ids_come_from_the_vocab_and_not_from_the_bpe_model(tokenizer):
    assert tokenizer("bpe", "x y ▁THE", bpe_model=SAMPLES / "bpe.model").encode("THE").ids == [2]


def test_a_piece_that_the_model_lacks_is_looked_up_by_its_surface(tokenizer):
    assert tokenizer("bpe", "▁ 你好", bpe_model=SAMPLES / "bpe.model").encode("你好").ids == [0, 1]


def test_pieces_have_their_own_spans_and_detokenize():
    result = sample("cjkchar+bpe").encode("你 THE 好")
    assert (pieces(result), result.detokenized) == (["你", "▁THE", "好"], "你 THE好")
    assert [source.strip() for source in sources(result)] == ["你", "THE", "好"]


def test_a_missing_bpe_model_is_named(tokenizer):
    with pytest.raises(InputError, match="needs a BPE model"):
        tokenizer("bpe", "a").encode("a")


def test_fpinyin_reads_phrases_and_takes_other_text_as_one_token():
    assert pieces(sample("fpinyin").encode("银行行走 a b")) == ["yín", "háng", "xíng", "zǒu", " a b"]


def test_ppinyin_splits_latin_text_too():
    result = sample("ppinyin").encode("爱你siri")
    assert (pieces(result), sources(result)) == (["ài", "n", "ǐ", "s", "iri"], ["爱", "你", "你", "siri", "siri"])
    assert sample("ppinyin").encode("你好").detokenized == "nǐ hǎo"


def test_phone_ppinyin_is_case_sensitive_and_the_last_duplicate_wins(tokenizer):
    phones = tokenizer("phone+ppinyin", "A B n ǐ", lexicon="HI A\nHI B\n")
    assert pieces(phones.encode("HI 你")) == ["B", "n", "ǐ"]
    assert [phones.encode(line).outcome for line in ("hi", "HI你")] == ["dropped", "dropped"]


def test_hotword_units_join_ascii_and_accented_letters(tokenizer):
    result = tokenizer("hotwords", "你").encode("你it's-grüß2ø")
    assert pieces(result) == ["你", "it's", "-", "grüß2", "ø"]


def test_a_boost_must_come_last():
    assert sample("hotwords").encode("你好 :2.5").extras == {"boost": 2.5, "modeling_unit": "cjkchar+bpe"}
    assert sample("hotwords").encode("你 :2.5 好").outcome == "dropped"


def test_boosts_that_the_recognizer_takes_but_cannot_use():
    assert "ignores the line" in sample("hotwords").encode(":abc").verdict
    assert "not a finite number" in sample("hotwords").encode("你 :inf").caveats[0]


def test_hotwords_are_not_normalized_as_text2token_does():
    assert (sample("bpe").encode("ＡＢ").outcome, sample("hotwords", "unit=bpe").encode("ＡＢ").outcome) == (
        "ok",
        "dropped",
    )


def test_a_piece_that_the_bpe_model_lacks_costs_every_hotword():
    result = sample("hotwords", "unit=bpe").encode("你")
    assert result.outcome == "dropped"
    assert result.verdict.endswith("sherpa-onnx uses no hotword of the whole file")


def test_an_unknown_token_leaves_the_rest_of_a_hotword(tokenizer):
    hotwords = tokenizer("hotwords", "<blk> 台 灯")
    result = hotwords.encode("台開灯")
    assert result.ids == [1, 2]
    assert result.verdict.endswith("sherpa-onnx leaves out “開” and boosts “台灯”")
    assert hotwords.encode("開").verdict.endswith("sherpa-onnx leaves out “開” and boosts nothing")


@pytest.mark.parametrize("unit", ["cjkchar", "bpe", "cjkchar+bpe"])
def test_a_hotword_result_names_its_modeling_unit(unit):
    result = sample("hotwords", f"unit={unit}").encode("A")
    assert result.extras["modeling_unit"] == unit
    assert any(f"modeling_unit to {unit}," in caveat for caveat in result.caveats) == (unit != "cjkchar")


@pytest.mark.parametrize("unit", ["cjkchar", "bpe"])
def test_a_threshold_on_a_hotword_is_not_spelled_out(unit):
    assert sample("hotwords", f"unit={unit}").encode("A #0.5").fixed_text is None


def test_bpe_vocab_gives_the_split_with_the_best_total(tokenizer):
    scores = "<unk>\t0\n▁\t-1\n▁AB\t-9\n▁A\t-2\nA\t-2\nB\t-2\n"
    hotwords = tokenizer("hotwords", "▁ ▁AB ▁A A B", {"unit": "bpe"}, bpe_model=scores)
    assert pieces(hotwords.encode("AB")) == ["▁A", "B"]


@pytest.mark.parametrize(
    ("blank", "ends", "text", "sentences", "outcome"),
    [
        (True, False, "a.", [[3, 4, 3, 5, 3]], "ok"),
        (True, True, "a.", [[2, 3, 4, 3, 5, 3, 1], [2, 3, 1]], "ok"),
        (False, True, "a!a", [[2, 4, 1], [2, 4]], "skipped"),
        (False, False, "a.a", [[4, 5]], "skipped"),
        (False, False, "AÄä", [[4, 6]], "skipped"),
    ],
)
def test_tts_char_sentences(tokenizer, blank, ends, text, sentences, outcome):
    result = tokenizer("tts-char", [*MARKERS, *"a.ä"], {"add-blank": blank, "use-eos-bos": ends}).encode(text)
    assert (result.sentences, result.outcome) == (sentences, outcome)
    assert result.ids == [id for sentence in sentences for id in sentence]


def test_tts_char_says_when_the_version_matters():
    old, new = (sample("tts-char", f"nfc={nfc}").encode("e\u0301.") for nfc in ("false", "true"))
    assert (old.detokenized, new.detokenized) == ("e.", "é.")
    assert "2.0.4" in old.caveats[0]
    assert not sample("tts-char").encode("é.").caveats


def test_tts_lexicon_cuts_the_last_id_of_an_unfinished_sentence(tokenizer):
    voice = tokenizer("tts-lexicon", [*"x ,.ab"], lexicon="HI z\nhi a b\nhi b\n")
    assert voice.encode("Hi. hi").sentences == [[4, 5, 1, 3, 1], [4, 5]]
    assert (voice.encode("hi,").ids, voice.encode("hi,").outcome) == ([4, 5, 1], "skipped")


def test_tts_lexicon_skips_an_unlisted_word():
    result = sample("tts-lexicon").encode("the zorblat")
    assert (result.outcome, result.problems[0].cause) == ("skipped", "not-in-lexicon")


@pytest.mark.parametrize("offset", range(4))
def test_bytes_decode_at_any_offset(tokenizer, offset):
    bpe = tokenizer("bpe", [*"abc"[:offset], *BYTES])
    assert bpe.decode([offset + byte for byte in "開".encode()]).detokenized == "開"
