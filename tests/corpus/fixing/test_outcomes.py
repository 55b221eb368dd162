import pytest

from toolkit import Tokenizer, fix_corpus


@pytest.mark.parametrize(("rejects", "outcomes"), [(None, [1, 2, 1, 1, 0]), ("rejects", [1, 2, 0, 0, 2])])
def test_each_line_has_one_outcome(write, tmp_path, rejects, outcomes):
    corpus = write("FINE\nmended\nalso mended\npartly 你\nNOT 你\n", "corpus.txt")
    report = fix_corpus(corpus, tmp_path / "out", Tokenizer("wav2vec2"), rejects=rejects and tmp_path / rejects)
    assert [*report.as_json()["outcomes"].values()] == outcomes


def test_broken_records_are_given_with_their_lines(write, tmp_path):
    good = '{"text": "hello"}\n' * 3
    report = fix_corpus(write(f"{good}{{oops\n{good}{{\n", "corpus.jsonl"), tmp_path / "out", Tokenizer("wav2vec2"))
    assert [each["line"] for each in report.as_json()["broken"]] == [4, 8]
    assert "Line 8" in report._repr_html_()
