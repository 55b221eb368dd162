import json

import pytest
import yaml

from toolkit import InputError, convert, open_model
from toolkit.files.vocab.writer import changes, extended, own_format, write_vocab


def rewrite(path, tokens=(), format=None):
    vocab = open_model(vocab=path).files.vocab
    written, format = extended(vocab, tokens), format or own_format(vocab)
    return write_vocab(written, format), " ".join(changes(vocab, written, format))


@pytest.mark.parametrize(
    "text",
    [
        '<blk>,0\n ,1\n",",2\n"""",3\n7,4\n',
        '\ufefftoken;id\r\n<blk>;0\r\n ;1\r\n,;2\r\n"""";3\r\n7;4\r\n;\r\n',
        '<blk>, 0\n" ", 1\n",", 2\n"""", 3\n7, 4\n',
        '0,<blk>\n1," "\n2,","\n3,""""\n4,7\n',
        'token,count\n<blk>,900\n ,80\n",",70\n"""",6\n7,5\n',
    ],
)
def test_a_vocab_saved_as_csv(write, text):
    assert json.loads(rewrite(write(text), format="json-list")[0]) == ["<blk>", " ", ",", '"', "7"]


def test_a_bad_row_of_a_csv_is_refused_with_its_line(write):
    with pytest.raises(InputError, match="line 3: “,,2”"):
        _ = open_model(vocab=write("a,0\nb,1\n,,2\nc,3\n")).files


def test_a_piper_config_keeps_its_keys_and_a_true_size(write):
    config = {"audio": {"sample_rate": 22050}, "phoneme_id_map": {"_": [0], "a": [1]}, "num_symbols": 2}
    text, said = rewrite(write(json.dumps(config)), ["b"])
    assert json.loads(text) == config | {"phoneme_id_map": {"_": [0], "a": [1], "b": [2]}, "num_symbols": 3}
    assert "“b” as id 2" in said
    assert "“num_symbols” was raised to 3" in said
    assert "left behind: “audio”, “num_symbols”" in rewrite(write(json.dumps(config)), format="token-id")[1]


def test_a_config_with_room_keeps_its_size(write):
    text, _ = rewrite(write('{"n_token": 9, "vocab": {"a": 1}}'), ["b"])
    assert json.loads(text) == {"n_token": 9, "vocab": {"a": 1, "b": 2}}


@pytest.mark.parametrize("listed", ["[a, 你]", "\n- a\n- 你  # last", "\n    -   a\n    -   '你'"])
def test_a_yaml_config_keeps_its_text(write, listed):
    text, _ = rewrite(write(f"# mine\ntoken_list: {listed}\nlr: 0.5\n"), ["no", ":"])
    assert text.startswith("# mine\n")
    assert yaml.safe_load(text) == {"token_list": ["a", "你", "no", ":"], "lr": 0.5}


@pytest.mark.parametrize("text", ["IQ== 0\nIg== 1\n", '{"Ġthe": 264, "<|endoftext|>": 50257}'])
def test_whispers_special_ids_are_not_taken(write, text):
    with pytest.raises(InputError, match=r"Whisper uses the ids from \d+ on"):
        convert(open_model(vocab=write(text)), add=["new"])


def test_every_change_is_told_and_no_other(write):
    assert rewrite(write("a 0\nb 1\n")) == ("a 0\nb 1\n", "")
    text, said = rewrite(write("\ufeffa 0\r\n\r\nb 1 \r\na 2\r\n"))
    assert text == "a 0\nb 1\n"
    assert all(part in said for part in ("BOM", "CRLF", "1 blank line", "1 duplicate entry was", "end of 1 line"))
    assert "counts are invented" in rewrite(write("a 0\nb 1\n"), format="token-count")[1]
