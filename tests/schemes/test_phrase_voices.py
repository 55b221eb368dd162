"""The voices that match phrases, against the real sherpa-onnx."""

import pytest

from tests.common import SAMPLES, generated_lines, pieces, sample, sources
from tests.real_sherpa import speak
from toolkit import InputError, Tokenizer, open_model

METADATA = {"tts-phrase": {"jieba": 1}, "melo": {"jieba": 1, "comment": "melo", "version": 2}}
ODD_TOKENS = [*"_abv,。!“'；x", "ab"]
ODD_WORDS = {
    "甲": "a",
    "乙": "b",
    "甲乙": "b a",
    "甲乙丙": "a a",
    "乙丙": "zz",
    "丙": "a ，",
    "甲a": "b",
    "甲a乙": "b b",
    "a甲": "v",
    "3甲": "v v",
    "甲3": "v a",
    "Hi": "a b",
    "h": "b",
    "É": "a v",
    "ü": "b v",
    "甲，乙": "v b",
    "恩": "v",
    "嗯": "a",
    "呣": "b",
    "丁" * 10: "a",
    "丁" * 11: "b",
    "？": "v",
    "я": "a",
}
ODD_FRAGMENTS = [*ODD_WORDS, *"甲乙丙丁 ,，.。!！?？:：;；、\"“”'‘’abxhHÜéЯ3_", "hi", "ab", "e\u0301", "\u3000"]


def assert_as_real(tmp_path, scheme, tokens, lexicon, lines, blank):
    pytest.importorskip("sherpa_onnx")
    voice = Tokenizer(scheme, open_model(vocab=tokens, lexicon=lexicon), {"add-blank": blank})
    real = speak(tmp_path, tokens, lines, lexicon, add_blank=int(blank), **METADATA[scheme])
    for line, spoken in zip(lines, real, strict=True):
        result = voice.encode(line)
        tones = iter(result.extras.get("tones", ()))
        ours = [ids + [next(tones) for _ in ids if scheme == "melo"] for ids in result.sentences or ()]
        assert ours == spoken, line


@pytest.mark.parametrize("scheme", METADATA)
def test_the_samples_give_the_ids_of_sherpa_onnx(tmp_path, scheme):
    tokens, lexicon = SAMPLES / f"{scheme}-tokens.txt", SAMPLES / f"{scheme}-lexicon.txt"
    assert_as_real(tmp_path, scheme, tokens, lexicon, generated_lines(1_000), blank=True)


@pytest.mark.slow
@pytest.mark.parametrize("scheme", METADATA)
def test_an_awkward_lexicon_gives_the_ids_of_sherpa_onnx(tmp_path, scheme):
    def line(word, phones):
        tones = [str(tone) for tone, _ in enumerate(phones.split(), 1) if scheme == "melo"]
        return " ".join([word, phones, *tones]) + "\n"

    tokens, lexicon = tmp_path / "tokens.txt", tmp_path / "lexicon.txt"
    tokens.write_text("".join(f"{token} {id}\n" for id, token in enumerate(ODD_TOKENS)), "utf-8")
    lexicon.write_text("".join(line(*entry) for entry in [*ODD_WORDS.items(), ("甲", "v")]), "utf-8")
    assert_as_real(tmp_path, scheme, tokens, lexicon, generated_lines(1_500, ODD_FRAGMENTS), blank=False)


def test_a_phrase_is_read_before_its_characters():
    result = sample("tts-phrase", "add-blank=false").encode("银 行行")
    assert (pieces(result), sources(result)) == (["y", "in2", "h", "ang2", "x", "ing2"], ["银 行"] * 4 + ["行"] * 2)


def test_a_second_mark_is_noted():
    assert [note.source for note in sample("tts-phrase").encode("好！？").notes if note.kind == "removed"] == ["？"]


def test_melo_spells_an_unlisted_word_and_says_so():
    result = sample("melo", "add-blank=false").encode("QB3")
    assert (pieces(result), result.extras["tones"]) == (["k", "y", "uw", "b", "iy", "3"], [7, 7, 9, 7, 9])
    assert any("letter by letter" in note.message for note in result.notes)


def test_melo_names_a_lexicon_line_without_tones(tokenizer):
    with pytest.raises(InputError, match="Line 2 of"):
        tokenizer("melo", "_ a b", lexicon="甲 a 1\n乙 a b\n").encode("甲")
