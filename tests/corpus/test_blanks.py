from tests.common import sample
from toolkit import coverage


def test_blanks_are_tokens_but_are_left_out_of_tokens_per_word():
    tokenizer = sample("tts-char")
    (scheme,) = coverage(["hi you"], [tokenizer]).as_json()["schemes"]
    assert scheme["tokens"] == len(tokenizer.encode("hi you").ids) == 15
    assert scheme["tokens_per_word"] == 4  # six characters, the start and the end
