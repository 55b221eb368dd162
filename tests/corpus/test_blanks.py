from tests.common import sample
from toolkit import measure_coverage


def test_blanks_are_tokens_but_are_left_out_of_tokens_per_word(write):
    tokenizer = sample("tts-char")
    (scheme,) = measure_coverage(write("hi you\n", "lines.txt"), [tokenizer]).as_json()
    assert scheme["tokens"] == len(tokenizer.encode("hi you").ids) == 15
    assert scheme["tokens_per_word"] == 4  # six characters, the start and the end
