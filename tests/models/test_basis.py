"""What a result rests on."""

import json

import pytest

from tests.common import SAMPLES
from tests.folders import WAV2VEC2, write_folder
from toolkit import InputError, Tokenizer, open_model

TWICE = "<blank> 0\n<unk> 1\n打 2\n开 3\n打 4\n"
DICTIONARY = "hey HH EY1\npeople P IY1 P AH0 L\nhere HH IY1 R\n"


@pytest.mark.parametrize(
    ("scheme", "vocab", "text", "ids"),
    [
        ("wenet", TWICE, "打开", [4, 3]),
        ("kaldi", TWICE, "打 开", [4, 3]),
        ("hotwords", TWICE, "打开", [2, 3]),
        ("f5", " \na\nb\na\n", "ab", [3, 2]),
        ("f5", " \na\nb\nc", "abc", [1, 2, 0]),  # It cuts the last character of the last line.
        ("wenet", "\ufeff打 0\n<unk> 1\n开 2\n关 3\n", "打开", [1, 2]),
    ],
)
def test_ids_are_those_that_the_toolkits_loader_reads(write, scheme, vocab, text, ids):
    assert Tokenizer(scheme, open_model(vocab=write(vocab))).encode(text).ids == ids


def test_a_corpus_is_counted_and_extended_with_the_loaders_ids(cli, write, tmp_path):
    flags = ("--scheme", "wenet", "--vocab", write(TWICE), "--json")
    (extended,) = cli("extend", write("打开灯\n", "corpus.txt"), tmp_path / "new", *flags).json
    assert (extended["added"], extended["ids"], extended["load"]["verdict"]) == (["灯"], [5], "misreads")


def test_a_vocab_that_does_not_load_is_never_said_to_encode(write):
    tokenizer = Tokenizer("cjkchar", open_model(vocab=write(TWICE)))
    assert tokenizer.encode("开").verdict == "sherpa-onnx cannot load this vocab"
    assert tokenizer.encode("关").verdict.endswith("sherpa-onnx drops the whole line")
    assert tokenizer.encode("开").load[:2] == ("fails", 5)


def test_the_kinds_of_basis(write, tmp_path):
    known, bare = open_model(write_folder(tmp_path / "m", WAV2VEC2)), open_model(write(TWICE))
    tokenizers = Tokenizer(files=known), Tokenizer("wenet", known), Tokenizer("wenet", bare, is_guess=True)
    assert [each.encode("A").basis for each in (*tokenizers, Tokenizer("wenet"))] == [
        "files",
        "chosen",
        "guess",
        "sample",
    ]


def test_guesses_leave_out_toolkits_that_cannot_load_the_file(write):
    letters = json.dumps({token: id for id, token in enumerate(["<pad>", "<unk>", "|", *"ABCDEFGHIJKLMNOPQRSTUVWXYZ"])})
    assert open_model(write(letters, "vocab.json")).schemes() == ["wav2vec2"]
    # A BOM stops the loader too, and the user must learn that, and not get another toolkit.
    with_bom = open_model(write("\ufeff" + letters, "vocab.json"))
    assert with_bom.schemes() == ["wav2vec2"]
    assert "BOM" in Tokenizer(files=with_bom).encode("A").load.reason


def test_a_bpe_model_alone_is_not_judged_as_a_list_of_tokens(tmp_path):
    folder = write_folder(tmp_path / "m", {"README.md": "A model."})
    (folder / "bpe.model").write_bytes((SAMPLES / "bpe.model").read_bytes())
    result = Tokenizer(open_model(folder).schemes()[0], open_model(folder)).encode("HELLO")
    assert (result.scheme, result.load, result.caveats[0].code) == ("bpe", None, "basis-no-token-list")


@pytest.mark.parametrize("verb", ["encode", "decode", "coverage"])
def test_equal_guesses_are_printed_once(cli, write, verb):
    given = {"encode": "你", "decode": "1949", "coverage": write("你\n", "corpus.txt")}[verb]
    arguments = (verb, given, "--vocab", SAMPLES / "han-tokens.txt")
    first, *others = (each["scheme"] for each in cli(*arguments, "--json").json)
    out = cli(*arguments).out
    assert f"the same result: {', '.join(others)}." in out
    assert [name for name in (first, *others) if f"{name}:" in out] == [first]


@pytest.mark.parametrize("flag", ["--model", "--lexicon"])
def test_a_dictionary_alone_says_which_words_it_lacks(cli, write, flag, tmp_path):
    given = (flag, write(DICTIONARY, "words.dict"))
    (result,) = cli("encode", *given, "--json", "hey zorp").json
    assert (result["verdict"], result["ids"]) == ("The dictionary lacks “zorp”", None)
    assert [(token["id"], token["status"]) for token in result["tokens"]] == [(None, "ok"), (None, "oov")]
    corpus = write("hey people\nzorp here\n", "corpus.txt")
    (report,) = cli("coverage", corpus, *given, "--json").json
    assert (report["lines_affected"], [each["text"] for each in report["oov"]]) == (1, ["zorp"])
    assert "has no ids" in cli("check", given[1]).err
    assert "has no ids" in cli("decode", *given, "1").err
    assert "has no ids" in cli("extend", corpus, tmp_path / "new", *given).err


@pytest.mark.parametrize(("scheme", "role"), [("tts-lexicon", "lexicon"), ("funasr", "seg_dict"), (None, "seg_dict")])
def test_a_companion_never_runs_on_the_samples(write, scheme, role):
    with pytest.raises(InputError, match="without the vocab"):
        Tokenizer(scheme, open_model(**{role: write(DICTIONARY, "words.txt")}))
