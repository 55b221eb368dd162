"""The Python API's promises: true verdicts, results of the caller's own, and no exception but InputError."""

import json

import numpy as np
import pytest

from tests.common import pieces, sample
from toolkit import InputError, Tokenizer, check, open_model

PHONEMES = [*"_^$ abdiɡoszˈˌː", *map(chr, range(0x250, 0x261))]


@pytest.mark.parametrize(
    "call",
    [
        lambda: sample("bpe").decode(None),
        lambda: sample("bpe").decode([[1, 2]]),
        lambda: sample("bpe").encode(None),
        lambda: Tokenizer(7),
        lambda: Tokenizer("bpe", "tokens.txt"),
        lambda: Tokenizer("firered", settings="join"),
    ],
)
def test_an_argument_of_the_wrong_type_is_bad_input(call):
    with pytest.raises(InputError):
        call()


def test_an_array_of_ids_decodes(tokenizer):
    assert json.dumps(tokenizer("cjkchar", "a b").decode(np.array([1, 0])).as_json()["tokens"][0]["id"]) == "1"


def test_changing_a_result_changes_no_later_one():
    phones = [[*word["phones"]] for word in sample("g2p-en").encode("zorblat refuse").extras["words"]]
    for word in sample("g2p-en").encode("zorblat refuse").extras["words"]:
        word["phones"].clear()
    assert [word["phones"] for word in sample("g2p-en").encode("zorblat refuse").extras["words"]] == phones


def test_the_verdict_names_what_is_removed():
    assert sample("firered").encode("HI, YOU!").verdict == "FireRedASR removes “, !” and encodes the rest"


def test_a_phoneme_voice_gets_no_ids_for_letters(tokenizer, write):
    with pytest.raises(InputError, match="choose the scheme piper or kokoro"):
        tokenizer("tts-char", PHONEMES).encode("big dogs")
    assert check(open_model(vocab=write(json.dumps(PHONEMES)))).schemes == ["piper"]
    assert pieces(tokenizer("tts-lexicon", PHONEMES, lexicon="big b i ɡ\n").encode("big"))[1::2] == ["b", "i", "ɡ"]


def test_a_piper_voice_that_reads_letters_gets_its_ids(write):
    config = {"phoneme_type": "text", "phoneme_id_map": {text: [id] for id, text in enumerate(PHONEMES)}}
    assert Tokenizer("cjkchar", open_model(vocab=write(json.dumps(config)))).encode("ab").ids == [4, 5]


def test_whispers_tokens_are_shown_as_text(write):
    whisper = Tokenizer("bpe", open_model(vocab=write("5L0= 0\noA== 1\nIGhp 2\n")))
    assert pieces(whisper.decode("0 1 2")) == ["\\xe4\\xbd", "\\xa0", " hi"]
    assert whisper.decode([" hi"]).tokens[0].id == 2
