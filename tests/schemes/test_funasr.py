import pytest

from tests.common import SAMPLES, pieces, sources, unknowns
from toolkit.schemes.funasr.hotword_spans import sampled_spans
from toolkit.schemes.funasr.postprocess import postprocess

TOKENS = "<unk> 你 好 世 界 世界 he@@ llo a 1 hi"
SEG_DICT = "你 你\n好 好\n世 世\n界 界\n世界 世界\nhello a\nhello he@@ llo\na a\n1 1\n"


@pytest.fixture
def funasr(tokenizer):
    return lambda **settings: tokenizer("funasr", TOKENS, settings, seg_dict=SEG_DICT, punc_list="<unk>\n_\n，\n。\n")


def test_with_no_seg_dict_words_are_tokens_and_keep_their_case(tokenizer):
    assert tokenizer("funasr", TOKENS).encode("hi Hi 你好").ids == [10, 0, 0]


def test_a_listed_word_gives_its_last_listing(funasr):
    result = funasr().encode("HELLO")
    assert (pieces(result), sources(result), result.detokenized) == (["he@@", "llo"], ["HE", "LLO"], "hello")


def test_only_han_and_digits_are_spelled_out(funasr):
    assert funasr().encode("你1他 你a").ids == [1, 9, 0, 0]


def test_training_spells_by_the_first_character_and_has_empty_words(funasr):
    assert funasr(unlisted="spell").encode(" 你a  -a").ids == [1, 8, 0, 0]
    assert funasr(unlisted="spell").encode("").ids == [0]


def test_longest_match_ignores_spaces_and_case(funasr):
    result = funasr(segment="longest").encode("世 界HELLO他")
    assert (pieces(result), sources(result)[0]) == (["世界", "he@@", "llo", "他"], "世 界")


def test_the_bpe_step_comes_before_the_seg_dict(tokenizer):
    both = tokenizer("funasr", "<unk> x", bpe_model=SAMPLES / "bpe.model", seg_dict="▁the x\n")
    assert both.encode("THE").ids == [1]


def test_no_unk_is_an_error_only_where_one_is_needed(tokenizer):
    funasr = tokenizer("funasr", "a")
    assert [funasr.encode(text).outcome for text in "ab"] == ["ok", "error"]
    assert "no <unk>" in funasr.encode("b").verdict


def test_an_unlisted_punctuation_label_gets_the_id_of_the_underscore(funasr):
    assert funasr(punc="。 ! ，").encode("你 好 你").extras == {"punc_ids": [3, 1, 2], "vad_index": None}


@pytest.mark.parametrize(("marker", "index"), [("vad:3", 3), ("vad:", -1)])
def test_the_vad_marker_is_no_token(tokenizer, marker, index):
    result = tokenizer("funasr", TOKENS, {"punc": "_"}).encode(f"你 {marker}")
    assert (result.ids, result.extras["vad_index"]) == ([1], index)


def test_a_seg_dict_swallows_the_vad_marker(funasr):
    result = funasr(punc="_").encode("你 vad:3")
    assert (unknowns(result), result.extras["vad_index"]) == (["vad:3"], None)


def test_the_toolkit_takes_a_character_offset_for_a_token_index(funasr):
    result = funasr(hotwords="世界").encode("你 好 世 界 世 界")
    assert result.extras == {"hotword_spans": [[2, 3], [4, 5]], "toolkit_hotword_span": [4, 5]}
    assert "character offset" in funasr(hotwords="好").encode("你 好").caveats[0]


@pytest.mark.parametrize("count", [1, 2, 3, 12, 13, 40])
def test_sampled_ranges_keep_their_bounds(count):
    draws = [sampled_spans(count, seed) for seed in range(500)]
    assert all(0 <= start < end < min(count, start + 8) for spans in draws for start, end in spans)
    assert all(spans[0][1] < spans[1][0] for spans in draws if len(spans) == 2)
    assert max(map(len, draws)) == (0 if count < 2 else 2 if count > 12 else 1)
    assert draws.count([]) / 500 == pytest.approx(1 if count < 2 else 0.4, abs=0.06)


def test_a_seed_repeats_its_draw(funasr):
    assert funasr(seed=3).encode("你 好 世 界").extras["sampled_spans"] == sampled_spans(4, 3) != []


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("<s> 你 <unk> 1 </s>", "你1"),
        ("am i a boy", "am IA boy"),
        ("你 he@@ llo 好 hi there", "你hello好hi there"),
        ("he@@ ， llo", "，hello"),
    ],
)
def test_detokenizing(tokens, text):
    assert postprocess(tokens.split()) == text
