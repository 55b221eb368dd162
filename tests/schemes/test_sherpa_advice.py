"""What users of sherpa-onnx are told to change."""

import pytest

from tests.common import pieces, sample
from toolkit import open_model
from toolkit.diagnosis.vocab.loaders import predict_load
from toolkit.models.vocabs import loaders_of
from toolkit.schemes import SCHEMES


def advice(tokenizer, line):
    return " ".join(problem.message for problem in tokenizer.encode(line).problems)


def test_a_token_that_the_recognizer_splits_is_named(tokenizer):
    said = advice(tokenizer("hotwords", "<blk> tʃ a t"), "tʃ a")
    assert "“tʃ”" in said
    assert "fine-tune" not in said


@pytest.mark.parametrize(
    ("vocab", "line", "unit"),
    [
        (["▁HE", "LLO"], "HELLO", "bpe"),
        (["▁HE", "LLO", "你"], "HELLO", "cjkchar+bpe"),
        ([f"<0x{byte:02X}>" for byte in range(256)], "鹤", "bpe"),
    ],
)
def test_a_hotword_gets_the_unit_that_it_needs(tokenizer, vocab, line, unit):
    assert f"modeling_unit to {unit}." in advice(tokenizer("hotwords", vocab), line)


@pytest.mark.parametrize(
    ("scheme", "vocab", "lexicon", "word", "line"),
    [
        ("tts-phrase", "_ 。 m a1", "妈 m a1\n", "嬷", "嬷 m a1"),
        ("tts-lexicon", [" ", "K", "AE1", "T"], "AT AE1 T\n", "Cat", "cat K AE1 T"),
        ("tts-lexicon", [" ", "a", "t"], "at a t\n", "cat", "cat a t"),
        ("melo", "_ k ae t", "at ae t 9 7\n", "cat", "cat k ae t 7 9 7"),
    ],
)
def test_a_missing_word_gets_a_lexicon_line_that_works(tokenizer, scheme, vocab, lexicon, word, line):
    assert f"“{line}”" in advice(tokenizer(scheme, vocab, lexicon=lexicon), word)
    assert tokenizer(scheme, vocab, lexicon=f"{lexicon}{line}\n").encode(word).outcome == "ok"


def test_a_polyphone_gets_the_line_that_forces_its_other_reading(tokenizer):
    vocab, lexicon = "_ x ing2 h ang2", "行 x ing2\n航 h ang2\n"
    (note,) = tokenizer("tts-phrase", vocab, lexicon=lexicon).encode("行").notes
    assert "“行 h ang2”" in note.message
    forced = tokenizer("tts-phrase", vocab, {"add-blank": False}, lexicon="行 h ang2\n" + lexicon)
    assert pieces(forced.encode("行")) == ["h", "ang2"]


def test_a_pinyin_keyword_gets_the_tokens_of_its_other_reading():
    assert "“zh òng”" in sample("ppinyin").encode("重").notes[0].message


@pytest.mark.parametrize(
    ("content", "loader", "said"),
    [
        ("a 0\r\nb 1\r\n  12\r\n", "sherpa-tts-char", "CRLF"),
        ("a 0\r\nbc 1\r\n", "sherpa-tts-char", "more than one code point"),
        ("<unk>\t0\n▁A\t-2.5\nB\t-3.5\n", "sherpa-python", "vocabscope convert"),
        ("<unk>\t0\n▁A\t-2.5\nB\t-3.5\n", "sherpa-cpp", "vocabscope convert"),
        ("a 0\nb 1\na 2\n", "sherpa-python", "Remove the entry with id 2"),
        ("a 0\nb 1\na 0\n", "sherpa-python", "Remove the second"),
        ("<eps> 0\n\ngo 1\n", "kaldi", "0 fields"),
    ],
)
def test_a_loader_that_stops_names_the_true_reason(tmp_path, content, loader, said):
    (path := tmp_path / "tokens.txt").write_bytes(content.encode())
    assert said in predict_load(open_model(vocab=path).files.vocab, loaders_of(SCHEMES.values())[loader]).reason
