import io
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.common import generated_lines, sample
from toolkit import InputError, build_vocab, extend_vocab, fix_corpus, limits, measure_coverage
from toolkit.files.corpus import in_memory

LETTERS = sample("wav2vec2")
LINES = generated_lines(60)
HOLDERS = [list, tuple, iter, np.array, pd.Series, lambda lines: io.StringIO("\n".join(lines))]


def mended(lines, **options):
    return fix_corpus(lines, tokenizer=LETTERS, **options).mended


def counts(corpus, **options):
    (found,) = measure_coverage(corpus, [LETTERS], **options).as_json()
    return found | {"corpus": None}


@pytest.mark.parametrize("holder", HOLDERS)
def test_lines_give_what_their_file_gives(holder, write, tmp_path, monkeypatch):
    monkeypatch.setattr(in_memory, "_BLOCK_LINES", 25)
    monkeypatch.setattr(in_memory, "_INSPECTED", 5)
    file = write("\n".join(LINES), "corpus.txt")
    assert counts(holder(LINES)) == counts(file, layout="plain")
    fix_corpus(file, tmp_path / "of-file", LETTERS, layout="plain")
    fix_corpus(holder(LINES), tmp_path / "of-lines", LETTERS)
    written = (tmp_path / "of-file").read_text("utf-8")
    assert (tmp_path / "of-lines").read_text("utf-8") == written + "\n"
    with ThreadPoolExecutor(2) as pool:
        assert [line.removesuffix("\n") for line in mended(holder(LINES), executor=pool)] == written.split("\n")


@pytest.mark.parametrize("dtype", [object, "string", "category", None])
def test_a_series_keeps_its_index_its_name_and_its_gaps(dtype):
    old = pd.Series(["Good day!", None, "HI", ""], [7, 7, 2, 0], dtype, "text")
    before = old.copy()
    pd.testing.assert_series_equal(mended(old), pd.Series(["GOOD DAY", None, "HI", ""], [7, 7, 2, 0], dtype, "text"))
    pd.testing.assert_series_equal(old, before)


def test_an_item_is_one_line_whatever_it_holds():
    lines = [None, float("nan"), pd.NA, "A\nB", "a\r\nb\r\n", "A\u2028B", "ж"]
    assert mended(lines)[3:5] == ["A B", "A B\r\n"]
    assert all(new is old for new, old in zip(mended(lines)[:3], lines, strict=False))
    assert [each["first_line"] for each in counts(lines)["oov"] if each["text"] == "ж"] == [7]
    assert counts(lines)["lines"] == 4


def test_an_item_is_a_transcript_unless_a_layout_is_named():
    assert mended(["yes, sir", "no, sir"]) == ["YES SIR", "NO SIR"]
    assert mended(["utt1 good day", None], layout="kaldi") == ["utt1 GOOD DAY", None]
    assert mended(['{"id": "a", "say": "hi"}'], layout="jsonl", column="say") == ['{"id": "a", "say": "HI"}']
    assert mended(["a.wav|hi|x"], layout="filelist", column="2") == ["a.wav|HI|x"]


def test_strings_that_name_files_are_refused_and_the_advice_works(write):
    names = [str(write("A\nB\n", "a.txt")), str(write("C\n", "b.txt"))]
    for given in (names, iter(names), [*names, "mistyped.txt"]):
        with pytest.raises(InputError, match=r"give each as a pathlib\.Path"):
            counts(given)
    assert (counts([*map(Path, names)])["lines"], counts(names, layout="plain")["lines"]) == (3, 2)
    assert counts([names[0], "GOOD DAY"])["lines"] == 2


@pytest.mark.parametrize(
    ("lines", "options", "said"),
    [
        (["A", 7], {}, "line 2: The item must be a string, not int"),
        (["A", "\ud800"], {}, "line 2: .*U\\+D800"),
        (["A" * (limits.CORPUS_LINE_CHARS + 1)], {}, "line 1: .*over the limit"),
        ([None, " "], {}, "All of the lines are empty"),
        ([], {}, "The corpus is empty"),
        (pd.DataFrame({"text": ["A"]}), {}, "only the column"),
        (["A"], {"layout": "srt"}, "Choose from: plain, kaldi"),
        (["A"], {"rejects": "rejects.txt"}, "Name an output"),
        (__file__, {}, "Name an output"),
    ],
)
def test_refusals(lines, options, said):
    with pytest.raises(InputError, match=said):
        mended(lines, **options)


def test_an_open_file_is_not_written_over(write):
    path = write("good day\n", "corpus.txt")
    with path.open() as file, pytest.raises(InputError, match="would destroy"):
        fix_corpus(file, path, LETTERS)
    assert path.read_text() == "good day\n"


def test_vocabs_are_built_and_extended_from_lines(tmp_path):
    lines = pd.Series(["AB", None, "Ж"])
    assert build_vocab(lines, tmp_path / "built", "wav2vec2").lines == 2
    assert [*extend_vocab(lines, tmp_path / "extended", LETTERS).added] == ["Ж"]
