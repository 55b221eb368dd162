import csv
import io
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.common import generated_lines, sample, speech
from tests.corpus.counting import assert_counts_as_line_by_line, in_small_blocks
from tests.schemes.variants import VARIANTS
from toolkit import Tokenizer, measure_coverage, open_model
from toolkit.corpus.coverage import counting, exports, tally


@pytest.mark.parametrize("variant", VARIANTS, ids=" ".join)
@settings(max_examples=settings().max_examples // 4)
@given(lines=st.lists(speech, max_size=20))
def test_counts_equal_those_of_encoding_line_by_line(write, variant, lines):
    assert_counts_as_line_by_line(write, sample(*variant), [*lines, "你好 HELLO"])


@pytest.mark.parametrize("scheme", ["firered", "wenet", "funasr", "hotwords"])
def test_also_with_no_companion_file(write, tokenizer, scheme):
    assert_counts_as_line_by_line(write, tokenizer(scheme, "<unk> ▁ 你 好 A H E HELLO"), generated_lines(400))


def test_a_whole_unknown_phrase_gets_the_cause_of_its_first_failing_word(write):
    report = measure_coverage(write("我们今天去北京\nwell-known,too\n"), [sample("bpe")])
    assert report.unknowns.fillna("none")[["cause", "fix"]].to_numpy().tolist() == [
        ["script", "none"],
        ["case", "WELL KNOWN TOO"],
    ]


def test_any_executor_gives_the_same_report(write):
    path = write("\n".join(generated_lines(200)))
    expected = measure_coverage(path, [sample("cjkchar+bpe")], layout="plain").as_json()
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, get_context("spawn"))):
        with executor:
            assert in_small_blocks(path, sample("cjkchar+bpe"), executor).as_json() == expected


def test_forgetting_units_changes_no_count(write, monkeypatch):
    monkeypatch.setattr(counting, "_BYTES_KEPT", 1_000)
    assert_counts_as_line_by_line(write, sample("bpe"), generated_lines(100))


def test_the_table_of_unknowns_is_bounded_and_says_so(write, tokenizer, monkeypatch):
    monkeypatch.setattr(tally, "MOST_UNKNOWNS", 10)
    path = write("".join(f"common rare{number}\n" for number in range(100)))
    (part,) = in_small_blocks(path, tokenizer("funasr", "<unk>")).as_json()
    assert (part["oov_cut"], part["oov_tokens"], part["oov"][0]["count"]) == (True, 200, 100)
    assert len(part["oov"]) <= 10


@pytest.fixture
def report(write):
    tokenizer = Tokenizer("cjkchar", open_model(vocab=write("A 0\n开 1\nZ 2\n")))
    return measure_coverage(write("A\na\nAa\n開a\n=開\n", "corpus"), [tokenizer, sample("firered")])


def test_the_tables(report):
    assert report.summary[["scheme", "lines_affected"]].to_numpy().tolist() == [["cjkchar", 4], ["firered", 2]]
    assert report.unknowns.iloc[0][["text", "count", "cause", "fix", "first_line"]].tolist() == ["a", 3, "case", "A", 2]
    recoveries = report.recoveries.query("scheme == 'cjkchar'")
    assert dict(zip(recoveries.cause, recoveries.lines, strict=True)) == {"case": 2, "han-variant": 0, "all": 3}
    assert report.usage.query("scheme == 'cjkchar' and count == 0").text.tolist() == ["开", "Z"]
    assert report.line_lengths.query("scheme == 'cjkchar'").lines.tolist() == [2, 3]


def test_no_cell_of_a_csv_runs_as_a_formula(report):
    exports.write_unknowns(file := io.StringIO(newline=""), report)
    cells = {cell for row in csv.reader(io.StringIO(file.getvalue())) for cell in row}
    assert file.getvalue().startswith("\ufeff")
    assert {cell for cell in cells if "=" in cell[:2]} == {"'=", "'=開"}
