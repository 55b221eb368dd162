"""TextGrids, JSON arrays and workbooks are read whole, and never written."""

import json

import pytest
from openpyxl import Workbook

from tests.common import sample
from toolkit import InputError, fix_corpus, limits
from toolkit.files.corpus.blocks import CorpusFile
from toolkit.files.corpus.opening import open_corpus

OPENING = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n'
LONG = f"""{OPENING}xmin = 0
xmax = 2.5
tiers? <exists>
size = 3
item []:
    item [1]:
        class = "IntervalTier"
        name = "anna"
        xmin = 0
        xmax = 2.5
        intervals: size = 3
        intervals [1]:
            xmin = 0
            xmax = 1e-1
            text = "Say ""hi""!
text = 7"
        intervals [2]:
            xmin = 0.1
            xmax = 2
            text = ""
        intervals [3]:
            xmin = 2
            xmax = 2.5
            text = "12"
    item [2]:
        class = "TextTier"
        name = "bell"
        xmin = 0
        xmax = 2.5
        points: size = 1
        points [1]:
            number = 1
            mark = "H*"
    item [3]:
        class = "IntervalTier"
        name = "anna - phones"
        xmin = 0
        xmax = 2.5
        intervals: size = 1
        intervals [1]:
            xmin = 0
            xmax = 2.5
            text = "EY1"
"""
SHORT = OPENING + '0\n2\n<exists>\n1\n"IntervalTier"\n"words"\n0\n2\n2\n0\n1\n"good"\n1\n2 ! 3 "no"\n"day"\n'


def read(path, column=None):
    layout, blocks = open_corpus(CorpusFile(path), None, column)
    return [pair for found in map(layout.records, blocks) for pair in zip(found.numbers, found.texts, strict=True)]


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return workbook


def test_a_textgrid_gives_its_intervals_but_not_its_phones(write):
    assert read(write(LONG)) == [(18, 'Say "hi"! text = 7'), (27, "12")]
    assert read(write(LONG), "anna - phones") == [(46, "EY1")]
    assert read(write(SHORT)) == [(15, "good"), (18, "day")]


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_gives_its_items(write, indent):
    items = [{"path": "a.wav", "sentence": "good\nday"}, {"path": "b.wav", "sentence": "你好"}]
    assert read(write(json.dumps(items, indent=indent))) == [(1, "good day"), (2, "你好")]
    assert read(write(json.dumps(items, indent=indent)), "path") == [(1, "a.wav"), (2, "b.wav")]
    assert read(write(json.dumps(['"a"', "", "b"], indent=indent))) == [(1, '"a"'), (3, "b")]


@pytest.mark.parametrize("text", [LONG[:-40], SHORT[:-3], '[{"text": "a"},\n{"text": "b'])
def test_a_truncated_document_is_an_error(write, text):
    with pytest.raises(InputError, match=r"not a whole|truncated"):
        read(write(text))


def test_a_workbook_gives_its_column_of_text(workbook):
    rows = [["My corpus"], [], ["id", "Text", "note"], [1, 'Say "hi"\tnow', "x"], [2], [3, "two\nlines"], [4, 1990]]
    expected = [(4, 'Say "hi" now'), (6, "two lines"), (7, "1990")]
    assert read(workbook(notes=[["Read this first"]], data=rows)) == expected
    assert read(workbook(data=rows), "note") == [(4, "x")]
    assert read(workbook(data=[["sentence"], ["good day"]])) == [(2, "good day")]
    assert read(workbook(data=[["good day"], ["see you"]])) == [(1, "good day"), (2, "see you")]
    assert read(workbook(data=[["a.wav", "good day"], ["b.wav", "see you"]])) == [(1, "good day"), (2, "see you")]


def test_no_sheet_of_transcripts_is_passed_over(workbook):
    with pytest.raises(InputError, match="train, dev"):
        read(workbook(train=[["id", "text"], [1, "a"]], dev=[["id", "text"], [2, "b"]]))


def test_what_is_read_whole_is_bounded(write, workbook, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 60_000)
    for path in (write(json.dumps(["a"] * 20_000, indent=1)), workbook(data=[["text"], *[["a" * 10_000]] * 10])):
        with pytest.raises(InputError, match="read whole"):
            read(path)


def test_fix_refuses_them_and_writes_nothing(write, workbook, tmp_path):
    paths = [write(LONG, "a.TextGrid"), write('["a"]', "a.json"), workbook(data=[["text"], ["a"]])]
    for path in paths:
        with pytest.raises(InputError, match="cannot be written again"):
            fix_corpus(path, tmp_path / "out", sample("wav2vec2"))
    assert sorted(tmp_path.iterdir()) == sorted(paths)
