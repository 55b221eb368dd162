"""A step that changes the text is named, and decoding follows the toolkit."""

import pytest

from tests.common import sample


@pytest.mark.parametrize(
    ("scheme", "text", "source", "says"),
    [
        ("bpe", "ＨI", "Ｈ", "Unicode form NFKC"),
        ("f5", "你好", "你", "Tone sandhi changes 你 from ni3 to ni2"),
        ("piper", "hello", "hello", "espeak-ng turns the text into phonemes"),
        ("whisper", "a助", "助", "split over 2 tokens"),
    ],
)
def test_the_step_is_named(scheme, text, source, says):
    assert [note.source for note in sample(scheme).encode(text).notes if says in note.message] == [source]


@pytest.mark.parametrize(("scheme", "text"), [("melo", "你，"), ("f5", "好人"), ("bpe", "ＨI ﬁ"), ("ppinyin", "你")])
def test_no_other_step_is_blamed(scheme, text):
    blamed = {"note-split-character", "f5-sandhi", *(["note-normalized"] if scheme != "bpe" else [])}
    assert blamed.isdisjoint(note.message.code for note in sample(scheme).encode(text).notes)


def test_nemos_blank_follows_its_vocab(tokenizer):
    subject = tokenizer("nemo", "a _ b")
    assert subject.decode("3 0 0 3 0 1 2 3", ctc=True).detokenized == "aa_b"
    plain = subject.decode("0 3 4")
    assert [token.status for token in plain.tokens] == ["ok", "special", "oov"]
    assert plain.detokenized == "a⟨4⟩"


def test_icefall_decodes_an_unknown_as_a_space():
    assert sample("bbpe").decode(["A", "<unk>", "B"]).detokenized == "A B"
