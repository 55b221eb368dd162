"""Configs, and the vocabs that stand inside them."""

import json
import math

import pytest

from toolkit import InputError
from toolkit.files.model.configs import read_config
from toolkit.files.model.roles import recognise_role
from toolkit.files.source import Source
from toolkit.files.vocab.json_formats import languages, read_language
from toolkit.files.vocab.reader import read_vocab
from toolkit.files.vocab.writer import extended, write_vocab

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))


def source(text, name="config.yaml"):
    return Source(name, text.encode())


def test_yaml_scalars_stay_text():
    text = """
        tokens: &tokens [no, 007, null, true, ' ']
        base: &base {size: 12, on: True, off: false, path: null, nothing: , quoted: 'null'}
        child: {size: 13, <<: *base}
        again: *tokens
        pair: !!python/tuple [1, 2]
        folder: !ref <root>/save
        call: !!python/object/apply:builtins.print [x]
    """
    base = {"size": "12", "on": True, "off": False, "path": None, "nothing": None, "quoted": "null"}
    tokens = ["no", "007", "null", "true", " "]
    assert read_config(source(text)) == {
        "tokens": tokens,
        "base": base,
        "child": base | {"size": "13"},
        "again": tokens,
        "pair": ["1", "2"],
        "folder": "<root>/save",
        "call": ["x"],
    }


def test_json_keeps_its_types():
    config = read_config(source('\ufeff{"a": [1, null, "no"],\r\n"b": {"c": Infinity}}', "config"))
    assert config == {"a": [1, None, "no"], "b": {"c": math.inf}}


@pytest.mark.parametrize(("text", "name"), [("", "a.json"), ("[1]", "a.json"), ("- a", "a.yaml"), ("a 0", "a")])
def test_what_is_no_mapping_is_empty(text, name):
    assert read_config(source(text, name)) == {}


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ('{\n"a": }', "a.json", "line 2: the JSON is broken"),
        ("a: 1\nb: ]", "a.yaml", "line 2: the YAML is broken"),
        ("a: &a [*a]", "a.yaml", "line 1: the alias"),
        (ALIASES, "a.yaml", "over the limit of 2,000,000 values"),
        ("a: " + "[" * 99, "a.yaml", "too deep"),
        ('{"a":' * 99 + "1" + "}" * 99, "a.json", "too deep"),
    ],
    ids=range(6),
)
def test_broken_configs(text, name, message):
    with pytest.raises(InputError, match=message):
        read_config(source(text, name))


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ('{"1": "no", "0": " "}', "id-map"),
        ('{"num_tones": 6, "data": {"add_blank": true, "n_speakers": 1}, "symbols": [" ", "no"]}', "symbols"),
        ("sample_rate: 16000\nlabels: [' ', no]\n", "nemo-yaml"),
        ("name: x\nlabels: []\ndecoder:\n  vocabulary:\n  - ' '\n  - no\n", "nemo-yaml"),
        ("name: &l [' ', no]\nmodel:\n  labels: *l\n", "nemo-yaml"),
        ("labels: [x]\ntoken_list: [' ', no]\n", "yaml"),
    ],
)
def test_vocabs_in_configs(text, format):
    vocab = read_vocab(source(text))
    assert (recognise_role(source(text)), vocab.format, vocab.id_of) == ("vocab", format, {" ": 0, "no": 1})


def test_a_lexicon_of_whole_syllables_is_no_corpus():
    assert recognise_role(source("中 zhong\n中文 zhong wen\n上海 shang hai\n", "lexicon.txt")) == "lexicon"


def test_digits_as_tokens_are_no_id_map():
    assert read_vocab(source('{"0": 1, "1": 0}')).id_of == {"0": 1, "1": 0}


def test_symbols_are_written_back_into_their_config():
    vocab = extended(read_vocab(source('{"num_tones": 6, "symbols": ["_"]}')), ["a"])
    assert json.loads(write_vocab(vocab, "symbols")) == {"num_tones": 6, "symbols": ["_", "a"]}


def test_a_vocab_for_each_language():
    mms = source('{"eng": {"<pad>": 0, "e": 1}, "deu": {"<pad>": 0, "ß": 1}}', "vocab.json")
    assert languages(mms) == ["eng", "deu"]
    assert read_language(mms, "deu").id_of == {"<pad>": 0, "ß": 1}
    with pytest.raises(InputError, match="2 languages, such as eng, deu"):
        read_vocab(mms)
    with pytest.raises(InputError, match=r"no language “de”.* deu, eng"):
        read_language(mms, "de")
    for other in "a 0", '{"a": 0}', '{"vocab": {"a": 0}}', '{"phoneme_id_map": {"a": [0]}}', '{"train": {"seed": 1}}':
        assert languages(source(other)) == []
