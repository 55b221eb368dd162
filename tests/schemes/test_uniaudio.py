import json
import os
import subprocess
import sys

import pytest

from tests.common import ROOT, VOCABSCOPE, pieces, sample, sources
from toolkit import SCHEME_NAMES, Tokenizer, open_model


def words(text):
    return [word["word"] for word in sample("g2p-en").encode(text).extras["words"]]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Café (it's) well--known", "cafe its well known"),
        ("$2 in 1984", "two dollars in nineteen eighty four"),
        ("what ?! no", "what ! no"),
        ("a, i.e. b etc. c", "a , that isb etcc"),
    ],
)
def test_normalization(text, read):
    assert words(text) == read.split()


def test_phones_share_the_span_of_their_word_through_number_expansion():
    result = sample("g2p-en").encode("go 21")
    assert result.detokenized == "G OW1 | T W EH1 N T IY0 | W AH1 N"
    assert set(sources(result)) == {"go", "21", None}


def test_deleted_letters_make_the_line_skipped():
    result = sample("g2p-en").encode("go 你好")
    assert (pieces(result), result.outcome, result.problems[0].source) == (["G", "OW1"], "skipped", "你好")


def test_each_word_says_where_its_phones_came_from():
    result = sample("g2p-en").encode("the zorblat refuse.")
    assert [word["source"] for word in result.extras["words"]] == [
        "dictionary",
        "predicted",
        "homograph",
        "punctuation",
    ]
    assert [(note.source, note.kind) for note in result.notes] == [("zorblat", "predicted"), ("refuse", "homograph")]


def test_a_missing_phone_raises(tokenizer):
    result = tokenizer("g2p-en", "| G").encode("go")
    assert (result.outcome, result.ids) == ("error", None)


def test_ids_wrap_as_int16(write):
    vocab = "".join(f"{token} {id}\n" for id, token in enumerate([*(f"x{n}" for n in range(2**15)), "OW1"]))
    assert Tokenizer("g2p-en", open_model(vocab=write(vocab))).encode("oh").ids == [-32768]


def test_repeated_ids_collapse_unless_duplicate(tokenizer):
    assert tokenizer("g2p-en", "A B").decode("0 0 1").detokenized == "A B"
    assert tokenizer("g2p-en", "A B", {"duplicate": True}).decode("0 0 1").detokenized == "A A B"


def encode_in_a_new_home(home, text):
    no_network = "import socket; del socket.getaddrinfo; from toolkit.cli import main; main()"
    command = [sys.executable, "-c", no_network, *["encode", "--scheme", "g2p-en", "--json"], text]
    env = os.environ | {"HOME": str(home), "NLTK_DATA": str(home / "nltk_data")}
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, check=True)
    assert not done.stderr
    return json.loads(done.stdout)


def test_with_no_nltk_data_it_works_offline_and_says_so(tmp_path):
    result = encode_in_a_new_home(tmp_path, "i refuse")
    assert (result["extras"]["edition"], result["detokenized"]) == ("cmudict", "AY1 | R EH1 F Y UW2 Z")
    assert "nltk.downloader" in result["caveats"][0]


def test_with_nltk_data_its_dictionary_and_tagger_are_used(tmp_path, nltk_packages):
    nltk_packages(tmp_path / "nltk_data")
    result = encode_in_a_new_home(tmp_path, "i refuse")
    assert (result["extras"]["edition"], result["detokenized"]) == ("nltk", "OY1 | R IH0 F Y UW1 Z")
    assert not result["caveats"]


def test_other_schemes_load_neither_g2p_nor_gradio():
    command = [sys.executable, "-X", "importtime", *VOCABSCOPE[1:], "encode", "--scheme", "cjkchar", "你"]
    log = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "toolkit.schemes" in imported
    assert not imported & {"gradio", "g2p_en", "nltk", "pandas", "numpy", "pypinyin", "rjieba", "tokenizers"}


def test_the_libraries_are_left_as_they_were():
    script = "import sys, toolkit; toolkit.Tokenizer('g2p-en').encode('21 zorblats'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not {"g2p_en", "inflect"} & set(loaded.stdout.split())


def test_a_scheme_whose_library_is_missing_says_so_and_breaks_no_other(monkeypatch, cli):
    monkeypatch.setitem(sys.modules, "rjieba", None)
    assert "pip install rjieba" in cli("encode", "--scheme", "f5", "a").err
    assert len(cli("encode", "--json", "a").json) == len(SCHEME_NAMES) - 1
