import pytest
import sherpa_onnx

from tests.real_sherpa import speak
from toolkit import check, open_model

FILES = {
    "clean": "a 1\nb 2\n",
    "tabs": "a\t1\nb\t2",
    "space token": "a 1\nb 2\n 3\n",
    "blank line": "a 1\n\nb 2\n 3\n",
    "duplicate": "a 1\nb 2\na 5\n 3\n",
    "bom": "\ufeffa 1\nb 2\n",
    "crlf": "a 1\r\nb 2\r\n",
    "crlf and a space token": "a 1\r\nb 2\r\n 3\r\n",
    "crlf and a space token of two digits": "a 1\r\nb 2\r\n 13\r\n",
    "cr": "a 1\rb 2\r",
    "long token": "a 1\nb 2\nab 4\n",
    "ideographic space": "a 1\nb 2\n\u3000 4\n",
    "huge id": "a 1\nb 2\nc 3\nd 4\ne 99999999999\n",
}
every_file = pytest.mark.parametrize("text", FILES.values(), ids=FILES)


def verdict(ids, expected):
    return "fails" if ids is None else "ok" if ids == expected else "misreads"


@every_file
def test_sherpa_python(write, text):
    model = open_model(vocab=(path := write(text)))
    try:
        ids = sherpa_onnx.text2token(["ab"], str(path), "cjkchar", output_ids=True)
    except AssertionError:
        ids = None
    assert check(model).loads["sherpa-python"].verdict == verdict(ids, [[1, 2]])


@every_file
def test_sherpa_cpp(write, tmp_path, text):
    model = open_model(vocab=(path := write(text)))
    tokens = {token: id for token, id in model.files.vocab.id_of.items() if token != " "}
    lexicon = write(f"word {' '.join(tokens)}\n", "lexicon.txt")
    spoken = speak(tmp_path, path, ["word"], lexicon, language="Chinese", punctuation="")
    assert check(model).loads["sherpa-cpp"].verdict == verdict(spoken, [[[*tokens.values()]]])


@every_file
def test_sherpa_tts_char(write, tmp_path, text):
    model = open_model(vocab=(path := write(text)))
    spoken = speak(tmp_path, path, ["".join(model.files.vocab.id_of)], frontend="characters", use_eos_bos=0)
    assert check(model).loads["sherpa-tts-char"].verdict == verdict(spoken, [[[*model.files.vocab.id_of.values()]]])


@pytest.mark.parametrize(
    ("loader", "text", "verdict", "line"),
    [
        ("sherpa-cpp", "a 900\nb 7\n", "misreads", 1),
        ("firered", "<unk> 0\na 1\n", "ok", None),
        ("firered", "<unk> 0\na 2\nb 1\n", "fails", 2),
        ("firered", "<unk> 0\n<space> 1\n", "misreads", 2),
        ("firered", "a 0\n", "fails", None),
        ("funasr", '["<unk>", "a"]', "ok", None),
        ("funasr", "<unk>\na\na\n", "fails", 3),
        ("funasr", "<unk> 0\n", "fails", None),
        ("uniaudio", "a 900\nb 7\n", "ok", None),
        ("uniaudio", "a\nb\n", "misreads", 1),
        ("wenet", "a 0\nb 1\na 2\n", "misreads", 3),
        ("wenet", "a 0\n\nb 1\n", "fails", 2),
        ("f5", " \na1\nb2\n", "ok", None),
        ("f5", " \na1\nb2", "misreads", 3),
        ("f5", "a1\n \n", "ok", None),
    ],
)
def test_verdict_and_line(write, loader, text, verdict, line):
    assert check(open_model(vocab=write(text))).loads[loader][:2] == (verdict, line)
