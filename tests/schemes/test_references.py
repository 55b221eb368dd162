"""The schemes against the toolkits themselves, on generated lines."""

import contextlib
import io
import json
import re
from itertools import product

import pytest
import sherpa_onnx
from hypothesis import given
from hypothesis import strategies as st

from tests.common import SAMPLES, generated_lines, sample, speech
from tests.real_sherpa import speak
from toolkit import Tokenizer, open_model
from toolkit.pipeline.aligned import Aligned
from toolkit.pipeline.steps import english
from toolkit.schemes import SCHEMES
from toolkit.schemes.uniaudio import text as uniaudio_text


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["cjkchar", "bpe", "cjkchar+bpe", "fpinyin", "ppinyin", "phone+ppinyin"])
def test_ids_are_those_of_text2token(scheme):
    lines = generated_lines(1_500)
    paths = {role: str(SAMPLES / name) for role, name in SCHEMES[scheme].samples.items()}
    with contextlib.redirect_stdout(io.StringIO()):
        theirs = sherpa_onnx.text2token(lines, paths.pop("vocab"), scheme, output_ids=True, **paths)
    ours = [ids for line in lines if (ids := sample(scheme).encode(line).ids) is not None]
    assert ours == theirs
    assert 100 < len(ours) < 1_400


@pytest.mark.parametrize(("blank", "ends"), list(product([0, 1], repeat=2)))
def test_tts_char_gives_what_sherpa_onnx_speaks(tmp_path, blank, ends):
    lines = generated_lines(300, [*"abHÄäé7.:?!, 你", "e\u0301", "<PAD>"])
    ids = {"blank_id": 3, "bos_id": 2, "eos_id": 1, "pad_id": 0}
    theirs = speak(
        tmp_path,
        SAMPLES / "tts-char-tokens.txt",
        lines,
        frontend="characters",
        add_blank=blank,
        use_eos_bos=ends,
        **ids,
    )
    voice = sample("tts-char", f"add-blank={blank}", f"use-eos-bos={ends}", "nfc=true")
    assert [voice.encode(line).sentences for line in lines] == theirs


@pytest.mark.parametrize(
    ("language", "tokens", "marks", "blank"),
    [
        ("english", "_ ,.!?;:-abc", ", . !", 1),
        ("english", "_ ,.!?;:-abc", "? ; : -", 0),
        ("chinese", ["sil", "eos", "#0", "，", *"abc"], "， 。 、", 0),
        ("chinese", ["_", "sil", "eos", *"abc"], "， ! ”", 1),
        ("chinese", ["_", "。", *"abc"], "。 ，", 0),
    ],
)
def test_tts_lexicon_gives_what_sherpa_onnx_speaks(write, tmp_path, language, tokens, marks, blank):
    vocab = write("".join(f"{token} {id}\n" for id, token in enumerate(tokens)))
    lexicon = write("Hi a b\nhi c\nit's b\nbad z\nbad c c\nworse z\n你 a\n好 b c\n你好 c\né a\n", "lexicon.txt")
    lines = generated_lines(300, ["hi", "HI", "it's", "bad", "worse", "e\u0301", *"   你好他,.!?;:-，。、”'"])
    theirs = speak(tmp_path, vocab, lines, lexicon, language=language, punctuation=marks, add_blank=blank)
    settings = {"language": language, "punctuation": marks, "add-blank": blank, "nfc": True}
    voice = Tokenizer("tts-lexicon", open_model(vocab=vocab, lexicon=lexicon), settings)
    assert [voice.encode(line).sentences for line in lines] == theirs


@pytest.mark.parametrize("upper", [False, True])
def test_wav2vec2_is_the_tokenizer_of_transformers(write, upper):
    from transformers import Wav2Vec2CTCTokenizer

    tokens = ["<pad>", "<s>", "</s>", "<unk>", "|", *"ABCHSa'", "CH", "CHA", "ch"]
    vocab = write(json.dumps({token: id for id, token in enumerate(tokens)}), "vocab.json")
    theirs = Wav2Vec2CTCTokenizer(str(vocab), do_lower_case=upper)
    ours = Tokenizer("wav2vec2", open_model(vocab=vocab), {"do-lower-case": upper})
    for line in generated_lines(500, [*"ABCHSabch'|ßé   \t\u3000", "<s>", "<unk>", "<pad>"]):
        result = ours.encode(line)
        assert result.ids == theirs(line).input_ids, line
        assert ours.decode(result.ids, ctc=True).detokenized == theirs.decode(result.ids), line


def test_hf_is_the_tokenizers_library():
    from tokenizers import Tokenizer as Reference

    theirs = Reference.from_file(str(SAMPLES / "tokenizer.json"))
    for line in generated_lines(300):
        result, encoded = sample("hf").encode(line), theirs.encode(line)
        assert (result.ids, result.detokenized) == (encoded.ids, theirs.decode(encoded.ids))


@given(st.lists(st.sampled_from([*"0129$£.,, a-", "st", "th", "2000", "1984"]), max_size=9).map("".join))
def test_numbers_spelled_one_by_one_are_spelled_as_in_the_whole_line(line):
    try:
        whole = english.spell_numbers(line).lower()
    except Exception:
        assert sample("g2p-en").encode(line).outcome == "error"
    else:
        assert uniaudio_text.folded(Aligned.of(line)).text == whole


@given(speech | st.text("ab .,!?;:", max_size=12))
def test_g2p_en_stops_exactly_where_nltk_counts_other_words(line):
    from nltk.tokenize import TweetTokenizer

    cleaned = uniaudio_text.cleaned(uniaudio_text.folded(Aligned.of(line))).text
    words = re.sub("([!,.?;:])", r" \1 ", cleaned).split()
    agrees = TweetTokenizer().tokenize(" ".join(words)) == words
    assert (sample("g2p-en").encode(line).outcome != "error") == agrees
