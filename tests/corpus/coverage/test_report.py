"""A report is plain data that names what it was made from."""

import csv
import io
import pickle
from collections import deque
from dataclasses import replace

from tests.common import sample
from toolkit import Tokenizer, open_model
from toolkit.corpus.coverage import exports
from toolkit.corpus.coverage.measuring import measuring
from toolkit.files.corpus.corpus import Corpus


def report_of(path, models, tokenizer=None, affected=None):
    model = (tokenizer or sample("cjkchar")).model
    tokenizers = [Tokenizer("cjkchar", replace(model, name=name)) for name in models]
    return deque(measuring(Corpus.of(path), tokenizers, "plain", None, None, affected))[-1]


def test_it_pickles_without_live_objects(write):
    report = report_of(write("你好丂\n", "corpus"), ["a"])
    data = pickle.dumps(report)
    assert not [name for name in (b"toolkit.schemes", b"files.vocab", b"files.source") if name in data]
    (part,) = pickle.loads(data).as_json()
    assert part == report.as_json()[0]
    assert (part["version"], part["model"], part["corpus"]["layout"]) == (1, "a", "plain")


def test_the_model_is_the_last_column_where_there_is_one(write):
    path, lines, unknowns = write("你好丂\n", "corpus"), io.StringIO(), io.StringIO()
    report = report_of(path, ["a", "b"], affected=lines)
    exports.write_unknowns(unknowns, report)
    for file in (lines, unknowns):
        assert [row[-1] for row in csv.reader(io.StringIO(file.getvalue()))] == ["model", "a", "b"]
    assert report.summary.iloc[:, -1].tolist() == ["a", "b"]
    assert "model" not in report_of(path, [None]).summary


def test_usage_gives_base64_tokens_as_text(write):
    tokenizer = Tokenizer("cjkchar", open_model(vocab=write("YQ== 0\nYg== 1\n"), format="base64"))
    assert report_of(write("a\n", "corpus"), [None], tokenizer).usage.text.tolist() == ["a", "b"]
