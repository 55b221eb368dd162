import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.common import SAMPLES
from toolkit import InputError, open_model
from toolkit.files.source import Source
from toolkit.files.vocab.reader import read_vocab
from toolkit.files.vocab.writer import WRITABLE_FORMATS, extended, write_vocab

FILES = [
    ("token-id", "tokens.txt", "a 5\n 6\nb\t0\n", {"a": 5, " ": 6, "b": 0}),
    ("token-id", "tokens.txt", "a 1\nA 1\nb 2\nB 2\n", {"a": 1, "A": 1, "b": 2, "B": 2}),
    ("token-count", "dict", "a 900\nb 70\nc 70\n", {"a": 0, "b": 1, "c": 2}),
    ("fairseq", "dict.ltr.txt", "| 90\nE 7\n", {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "|": 4, "E": 5}),
    ("lines", "vocab", " \nNA\nnull\n007\n", {" ": 0, "NA": 1, "null": 2, "007": 3}),
    ("lines", "vocab", "\n\x85\n\u2028\n\u3000\n\xa0\n", {" ": 0, "\x85": 1, "\u2028": 2, "\u3000": 3, "\xa0": 4}),
    ("spm-vocab", "bpe.vocab", "<unk>\t0\n▁A\t-2.5\nB\t-3.1\n", {"<unk>": 0, "▁A": 1, "B": 2}),
    ("json-list", "tokens", '[\n"a",\n"你"]\n', {"a": 0, "你": 1}),
    ("json-map", "vocab.json", '{"a": 3,\n"vocab": 1}\n', {"a": 3, "vocab": 1}),
    ("json-map", "config.json", '{"n": 1, "vocab": {"a": 3}}\n', {"a": 3}),
    (
        "tokenizer-json",
        "tokenizer.json",
        '{"added_tokens": [{"id": 7, "content": "<s>"}], "model": {"vocab": {"a": 0}}}\n',
        {"a": 0, "<s>": 7},
    ),
    ("piper", "voice.json", '{"audio": {}, "phoneme_id_map": {" ": [3], "ɐ": [50]}}\n', {" ": 3, "ɐ": 50}),
    ("yaml", "config", "model: x\ntoken_list:\n- no\n- 007\n- '~'\n", {"no": 0, "007": 1, "~": 2}),
    ("csv", "tokens.csv", '<blk>,0\n",",2\n"""",1\n', {"<blk>": 0, ",": 2, '"': 1}),
    ("csv", "tokens", "id;token\n0;a\n1;7\n2;b\n", {"a": 0, "7": 1, "b": 2}),
    ("csv", "counts.csv", "token,count\na,900\nb,70\nc,70\n", {"a": 0, "b": 1, "c": 2}),
    ("base64", "tokens.txt", "IQ== 0\nIHRoZQ== 1\n", {"IQ==": 0, "IHRoZQ==": 1}),
]
HABITS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.removesuffix("\n").encode(),
    "blank lines at the end": lambda text: (text + "\n\n").encode(),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize(("format", "name", "text", "ids"), FILES)
def test_each_format_is_recognised_however_it_was_saved(write, format, name, text, ids, habit):
    vocab = open_model(vocab=write(HABITS[habit](text), name)).files.vocab
    assert (vocab.format, vocab.id_of) == (format, ids)


def test_a_bpe_model_is_a_vocab_too():
    vocab = open_model(vocab=SAMPLES / "bpe.model").files.vocab
    assert (vocab.format, len(vocab), vocab.id_of["<unk>"]) == ("spm-model", 1_000, 2)


def test_the_format_can_be_overruled(write):
    assert open_model(vocab=write("a 900\nb 70\n"), format="token-id").files.vocab.id_of == {"a": 900, "b": 70}


def test_the_first_duplicate_gives_the_id(write):
    assert open_model(vocab=write("a 0\nb 1\na 2\n")).files.vocab.id_of["a"] == 0


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_another_encoding_is_refused_until_it_is_named(write, encoding):
    path = write("a 0\n你 1\n".encode(encoding))
    with pytest.raises(InputError, match=rf"tokens\.txt, line [12]: .*{encoding}"):
        _ = open_model(vocab=path).files
    assert open_model(vocab=path, encoding=encoding).files.vocab.id_of == {"a": 0, "你": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("a 0\nb 1\nc d 2\n", "line 3: “c d 2”"),
        ("a\nb\nc d\n", "line 3: “c d”"),
        ("a 0\nb -1\nc 2\n", "line 2"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"PAR1\x15\xff", "Parquet"),
        ("<!DOCTYPE html>\n<html></html>", "web page"),
        ('{"audio": {"sample_rate": 1}, "characters": {}}', "Coqui"),
        ('{"a": 0,\n"b": ', "line 2: the JSON is broken"),
        ('["a", "\\ud800"]', "surrogate"),
        ("model: x\ntoken_list: tokens.txt\n", "give that file"),
        ((SAMPLES / "bpe.model").read_bytes()[:900], "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_its_cause(write, content, message):
    with pytest.raises(InputError, match=rf"^tokens\.txt.*{message}"):
        _ = open_model(vocab=write(content)).files


@pytest.mark.parametrize("format", WRITABLE_FORMATS)
@given(tokens=st.lists(st.text(' \tab1"\\=-#:\u3000\x85\n', min_size=1, max_size=3), min_size=1, unique=True))
def test_converting_keeps_every_id_or_refuses(format, tokens):
    vocab = read_vocab(Source("v", json.dumps(["<s>", "<pad>", "</s>", "<unk>", *tokens]).encode()))
    try:
        reread = read_vocab(Source("v", write_vocab(vocab, format).encode()), format)
    except InputError as refusal:
        assert "cannot be written" in str(refusal)
        assert format not in ("json-list", "json-map", "piper", "base64")
    else:
        assert {reread.spelling(text).decode(): id for text, id in reread.id_of.items()} == vocab.id_of


def test_a_gap_cannot_be_written_by_position(write):
    with pytest.raises(InputError, match="no token has id 1"):
        write_vocab(open_model(vocab=write("a 0\nb 2\n")).files.vocab, "lines")


def test_new_tokens_follow_the_highest_id(write):
    vocab = extended(open_model(vocab=write("a 7\nb 0\n")).files.vocab, ["c", "a", "c", "d"])
    assert write_vocab(vocab, "token-id") == "a 7\nb 0\nc 8\nd 9\n"
