"""icefall's byte-level BPE, and Kaldi's table of words."""

import pytest

from tests.common import SAMPLES, pieces, sample, sources
from tests.real_transducer import boosted
from toolkit import InputError
from toolkit.files.model.samples import read_sample


# What icefall's byte_encode(tokenize_by_CJK_char(line)) gives.
@pytest.mark.parametrize(
    ("line", "letters"),
    [
        ("你好", "ƋţŅ ƌŋţ"),
        (" it's\t ß ", "IT'S SS"),
        ("a你b", "A ƋţŅ B"),
        ("你\u3000你", "ƋţŅ ƋţŅ"),
        ("你，a", "ƋţŅ ƖŢĭA"),
        ("\x00\x7f", "ĀĠ"),
    ],
)
def test_bbpe_spells_bytes_as_icefall_does(line, letters):
    assert "".join(pieces(sample("bbpe").encode(line))) == "▁" + letters.replace(" ", "▁")


def test_bbpe_decodes_and_links_pieces_to_characters():
    result = sample("bbpe").encode("你好the")
    assert (result.detokenized, {*sources(result)} - {""}) == ("你 好 THE", {"你", "好", *"the"})


def test_bbpe_names_a_byte_that_the_model_never_saw():
    result = sample("bbpe").encode("😀")
    assert (result.outcome, result.ids[1]) == ("unk", 2)
    assert "has a byte" in result.problems[0].message


@pytest.mark.parametrize("hotword", ["你好世界", "HELLO 银行", "A你"])
def test_the_recognizer_boosts_the_pieces_of_a_byte_level_hotword(tmp_path, tokenizer, hotword):
    pytest.importorskip("sherpa_onnx")
    model = read_sample("bbpe.model", "bpe_model")
    scores, hotwords, tokens = tmp_path / "bbpe.vocab", tmp_path / "hotwords.txt", SAMPLES / "bbpe-tokens.txt"
    scores.write_text("".join(f"{piece}\t{score}\n" for piece, score in model.scores.items()), "utf-8")
    hotwords.write_text(hotword + "\n", "utf-8")
    result = tokenizer("hotwords", read_sample(tokens.name, "vocab").texts, bpe_model=scores).encode(hotword)
    assert result.extras["modeling_unit"] == "bbpe"
    heard = boosted(tmp_path, tokens, hotwords, pieces(result), modeling_unit="bbpe", bpe_vocab=str(scores))
    assert len(heard) == len(result.tokens)


@pytest.mark.parametrize(
    ("settings", "line", "outcome", "ids"),
    [
        ({}, "go\t home", "ok", [2, 3]),
        ({}, "Go home", "unk", [1, 3]),
        ({}, "go\xa0home", "unk", [1]),
        ({"oov": "home"}, "x", "unk", [3]),
        ({"oov": "2"}, "x", "unk", [2]),
        ({"oov": ""}, "go x", "error", None),
        ({"reader": "vosk"}, "go x  home", "skipped", [2, 3]),
        ({"reader": "vosk"}, "go\thome", "skipped", []),
    ],
)
def test_kaldi_looks_up_whole_words(tokenizer, settings, line, outcome, ids):
    result = tokenizer("kaldi", "<eps> <unk> go home", settings).encode(line)
    assert (result.outcome, result.ids) == (outcome, ids)


def test_an_oov_word_that_the_table_lacks_is_named(tokenizer):
    with pytest.raises(InputError, match="lacks the OOV word"):
        tokenizer("kaldi", "<eps> go", {"oov": "<UNK>"}).encode("go")


def test_a_new_word_needs_a_new_graph_and_no_training():
    assert "prepare_lang.sh" in sample("kaldi").encode("zorblat").problems[0].message
