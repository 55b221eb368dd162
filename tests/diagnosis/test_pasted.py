import pytest

from tests.common import sample

BYTES = "<0xE9> <0xB9> <0xA4> ▁A 大"


@pytest.mark.parametrize(
    ("line", "toolkit", "text"),
    [
        ("utils.cc:68 Cannot find ID for token 開 at line: 打 開. (Hint: see if 開 in it)", "sherpa-onnx", "開"),
        ("Cannot find ID for token A at line: A B. Cannot find ID for token B at line: A B.", "sherpa-onnx", "A B"),
        ("Can't find token ▁HI in token table, check your tokens.txt", "sherpa-onnx", "▁HI"),
        ("lexicon.cc:181 Ignore OOV 'l'eau'", "sherpa-onnx", "l'eau"),
        ("lexicon.cc:333 OOV größe. Ignore it!", "sherpa-onnx", "größe"),
        ("Skip OOV: 'größe'", "sherpa-onnx", "größe"),
        ("Skip OOV token 'ü' from 'über'", "sherpa-onnx", "ü"),
        ("Skip OOV: ü from über", "sherpa-onnx", "ü"),
        ("Unknown token: ong4", "sherpa-onnx", "ong4"),
        (r"Skip unknown character. Unicode codepoint: \U+00e9.", "sherpa-onnx", "é"),
        (r"Skip unknown phonemes. Unicode codepoint: \U+d800.", "sherpa-onnx", "\ufffd"),
        ("Failed to convert 'да нет' to token IDs", "sherpa-onnx", "да нет"),
        ("WARNING:piper.voice:Missing phoneme from id map: \u0329", "Piper", "\u0329"),
        (r"Missing phoneme: \u0361 for: {}", "Piper", "\u0361"),
        (r'[warning] Missing "ç" (\u00E7): 2 time(s)', "Piper", "ç"),
        (" [!] Character 'ə' not found in the vocabulary. Discarding it.", "Coqui", "ə"),
        (r"Character '\u200c' not found in the vocabulary. Discarding it.", "Coqui", "\u200c"),
        ('Character "\'" not found in the vocabulary.', "Coqui", "'"),
        ("sym2int.pl: replacing straße with 2", "Kaldi", "straße"),
        ("WARNING (VoskAPI) Ignoring word missing in vocabulary: 'zwölf'", "Vosk", "zwölf"),
        ("I0102 seg_dict.cpp:44] 打开ai is OOV!", "FunASR", "打开ai"),
        ("OOV word skipped: 'l'eau'", "sherpa-onnx", "l'eau"),
        ("OOV character skipped: '開'", "sherpa-onnx", "開"),
        ("Skip unknown token: 'ü'", "sherpa-onnx", "ü"),
        (
            "Cannot encode hotword on line 3 because it contains or encodes to <unk>: A é. No hotwords will be used.",
            "sherpa-onnx",
            "A é",
        ),
        ("Cannot encode hotword on line 3", "sherpa-onnx", ""),
        ("Only transducer models support contextual biasing.", "sherpa-onnx", ""),
        ("size mismatch for transformer.text_embed.text_embed.weight: copying a param", "F5-TTS", ""),
        ("W1118 06:06:01.211465 27316 string.cc:143] r is oov.", "WeNet", "r"),
        ("KeyError: 'ğ'", "Python", "ğ"),
        ("大<0xE9><0xB9><0xA4>来了", "SentencePiece", "大鹤来了"),
        ("a <0xC3> <0xA9> b", "SentencePiece", "a é b"),
        ("gy ⁇ ri", "SentencePiece", "gy ri"),
    ],
)
def test_the_quoted_text_is_diagnosed(line, toolkit, text):
    subject = sample("cjkchar")
    quoted = subject.encode(line).quoted
    assert (quoted.toolkit, quoted.text, quoted.result) == (toolkit, text, subject.encode(text))


@pytest.mark.parametrize("line", ["", "Ignore OOV words", "it was not found in the vocabulary", "KeyError: 'text'"])
def test_other_lines_quote_nothing(line):
    assert sample("cjkchar").encode(line).as_json()["quoted"] is None


def test_the_line_keeps_its_own_ids(tokenizer):
    result = tokenizer("wav2vec2", "<pad> <unk> | K e y").encode("KeyError: 'ğ'")
    assert result.ids == [3, 4, 5, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1]
    assert result.as_json()["quoted"]["result"]["ids"] == [1]


@pytest.mark.parametrize(
    ("token", "ending"),
    [("鹤", "lacks “鹤”."), ("the", "lacks “the”, but has “▁THE”."), ("田", "that the text reaches it as UTF-8.")],
)
def test_the_explanation_says_what_the_vocab_has(tokenizer, token, ending):
    result = tokenizer("cjkchar", "田 ▁THE").encode(f"Cannot find ID for token {token} at line: {token}.")
    assert result.quoted.explanation.endswith(ending)


@pytest.mark.parametrize("scheme", ["piper", "kokoro"])
def test_a_quoted_phoneme_is_not_read_as_a_word(scheme):
    result = sample(scheme).encode("Missing phoneme from id map: b").quoted.result
    assert [token.text for token in result.tokens if token.status != "special"] == ["b"]


def test_the_command_shows_only_the_quoted_text(cli):
    out = cli("encode", "--scheme", "cjkchar", "Cannot find ID for token 開 at line: 打 開.").out
    assert out.startswith("This line comes from sherpa-onnx, and is about “開”.")
    assert "write    开" in out
    assert "set it to `bpe`" in out
    assert out.count("  problem") == 1


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("<0xE9><0xB9><0xA4>", "鹤"),
        ("▁A 大<0xE9><0xB9><0xA4> ▁A", "A大鹤 A"),
        ("第 3 只<0xE9><0xB9><0xA4> flew", "第 3 只鹤 flew"),
        ("大<0xE9><0xB9>", "大\ufffd"),
    ],
)
def test_decode_reads_glued_bytes(tokenizer, line, text):
    decoded = tokenizer("bpe", BYTES).decode(line)
    assert decoded.detokenized == text
    assert [token.id for token in decoded.tokens if token.text == "<0xB9>"] == [1]
