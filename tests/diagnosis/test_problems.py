import pytest

from tests.common import SAMPLES, sample
from toolkit import Tokenizer, open_model

MODEL = {"bpe_model": SAMPLES / "bpe.model"}


@pytest.mark.parametrize(
    ("scheme", "text", "source", "cause", "fixed"),
    [
        ("bpe", "HEY computer", "computer", "case", "HEY COMPUTER"),
        ("cjkchar", "你Ａ", "Ａ", "width", "你A"),
        ("tts-char nfc=false", "cafe\u0301.", "e\u0301", "unicode-form", "café."),
        ("cjkchar", "你\u200b好", "\u200b", "invisible", "你好"),
        ("tts-char", "cаt.", "а", "lookalike", "cat."),
        ("tts-char", "it’s.", "’", "lookalike", "it's."),
        ("tts-lexicon", "I don’t know.", "don’t", "lookalike", "I don't know."),
        ("tts-lexicon", "a cаt.", "cаt", "lookalike", "a cat."),
        ("cjkchar", "打開", "開", "han-variant", "打开"),
        ("cjkchar", "你好！", "！", "punctuation", "你好"),
        ("bpe", "WELL-KNOWN", "-", "punctuation", "WELL KNOWN"),
        ("cjkchar", "第3个", "3", "digit", "第三个"),
        ("bpe", "GATE 7", "7", "digit", "GATE SEVEN"),
        ("ppinyin", "你好 小问", " ", "space", "你好小问"),
        ("tts-char", "in 1984.", "1984", "digit", None),
        ("tts-char", "a & b.", "&", "punctuation", None),
        ("tts-char", "да.", "да", "script", None),
        ("phone+ppinyin", "ZORBLAT", "ZORBLAT", "not-in-lexicon", None),
    ],
)
def test_cause_and_fix(scheme, text, source, cause, fixed):
    result = sample(*scheme.split()).encode(text)
    assert [(problem.source, problem.cause) for problem in result.problems] == [(source, cause)]
    assert result.fixed_text == fixed


@pytest.mark.parametrize(
    ("scheme", "tokens", "files", "text", "cause"),
    [
        ("fpinyin", "ni3 hao3 ma1", {}, "你", "tone-style"),
        ("cjkchar", "▁你", {}, "你", "word-marker"),
        ("cjkchar", "<0xE4> <0xBD> <0xA0>", {}, "你", "byte-fallback"),
        ("bpe", "▁A", MODEL, "THE", "model-mismatch"),
        ("phone+ppinyin", "A", {"lexicon": "HI B\n"}, "HI", "model-mismatch"),
    ],
)
def test_causes_that_lie_in_the_files(tokenizer, scheme, tokens, files, text, cause):
    problems = tokenizer(scheme, tokens, **files).encode(text).problems
    assert [(problem.cause, problem.fix) for problem in problems] == [(cause, None)]


def test_the_message_names_the_code_point():
    assert "U+200B ZERO WIDTH SPACE" in sample("cjkchar").encode("你\u200b").problems[0].message


def test_only_the_suspect_characters_of_a_word_are_named():
    assert "(U+00F8 LATIN SMALL LETTER O WITH STROKE)" in sample("phone+ppinyin").encode("søn").problems[0].message


def test_a_forgotten_or_foreign_companion_is_pointed_out(tokenizer):
    assert "seg_dict" in tokenizer("funasr", "<unk> 你 好 he@@").encode("你好").caveats[0]
    assert "one model" in tokenizer("bpe", "▁ X", **MODEL).encode("hello").caveats[0]
    assert not tokenizer("funasr", "<unk> 你 好").encode("你好").caveats


def test_a_line_is_fixed_only_if_every_problem_is():
    result = sample("cjkchar").encode("開😀")
    assert ([problem.fix for problem in result.problems], result.fixed_text) == (["开", None], None)


def test_a_fix_is_not_offered_if_the_vocab_lacks_it_too(tokenizer):
    assert tokenizer("cjkchar", "你").encode("開").problems[0].fix is None


def test_a_remembered_fix_is_not_used_in_another_context():
    voice = Tokenizer("tts-char")
    assert [voice.encode(text).fixed_text for text in ("go 7.", "д 7.", "go 7.")] == ["go seven.", None, "go seven."]


def test_where_the_scheme_is_wrong_the_right_one_is_named():
    result = Tokenizer("cjkchar", open_model(vocab=SAMPLES / "ppinyin-tokens.txt")).encode("你好")
    assert result.better_schemes == ["ppinyin"]
    assert "ppinyin" in result.problems[0].message


@pytest.mark.parametrize(
    ("scheme", "text", "notes"),
    [
        ("cjkchar", "你好", []),
        ("ppinyin", "银行", []),
        ("ppinyin", "行", [("行", "polyphone")]),
        ("bpe", "ＡB", [("Ａ", "rewritten")]),
        ("firered", "HI。", [("。", "removed")]),
        ("firered", "hi you", [("hi you", "rewritten")]),
        ("g2p-en", "5%", [("5", "rewritten"), ("%", "removed")]),
    ],
)
def test_notes_on_lines_with_no_unknown(scheme, text, notes):
    result = sample(scheme).encode(text)
    assert (result.outcome, [(note.source, note.kind) for note in result.notes]) == ("ok", notes)


def test_code_points_are_shown_only_for_what_is_unclear():
    assert "U+" not in sample("ppinyin").encode("LOVE").problems[0].message
    assert "U+041E" in sample("bpe").encode("L\u041eVE").problems[0].message
