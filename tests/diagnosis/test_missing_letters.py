from string import ascii_letters, ascii_lowercase, ascii_uppercase

import pytest

from toolkit import Tokenizer

AZERI = "işçi nəzərdə tutulub"


@pytest.mark.parametrize("scheme", ["wav2vec2", "coqui"])
@pytest.mark.parametrize("letters", [ascii_letters, ascii_lowercase + "I"])
def test_a_capital_is_no_fix_for_a_missing_small_letter(tokenizer, scheme, letters):
    (problem,) = tokenizer(scheme, ["<pad>", "<unk>", "|", *letters]).encode("qrupların").problems
    assert (problem.source, problem.cause, problem.fix) == ("ı", "absent", None)


@pytest.mark.parametrize(("line", "fixes"), [(AZERI, set()), ("this is what Paşa said", {"s"})])
def test_an_english_model_removes_marks_only_in_english(tokenizer, line, fixes):
    model = tokenizer("wav2vec2", ["<pad>", "<unk>", "|", *ascii_letters]).model
    assert {each.fix for each in Tokenizer("wav2vec2", model, None, "en").encode(line).problems} - {None} == fixes


def test_a_word_that_is_mended_in_part_is_not_offered(tokenizer):
    problems = tokenizer("wav2vec2", ["<pad>", "<unk>", "|", *ascii_uppercase]).encode("größer").problems
    assert [each.fix for each in problems] == ["GR", None, "SSER"]
    assert not any("Write “" in each.message for each in problems)


def test_fix_says_that_a_line_changed_in_part(cli, write, tmp_path):
    corpus = write(f"{AZERI}\n", "corpus.txt")
    out = cli("fix", str(corpus), str(tmp_path / "out.txt"), "--scheme", "wav2vec2", "--language", "en").out
    assert "Line 1 is changed, but not wholly mended: IŞÇI NƏZƏRDƏ" in out


def test_two_signs_are_not_called_one(tokenizer):
    (problem,) = tokenizer("piper", "_ ^ $ d ʒ").encode("[[ʤ]]").problems
    assert problem.message.endswith("In the vocab's IPA signs, this is written “dʒ”.")
