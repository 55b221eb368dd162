"""Opening a model as it is shipped, and knowing whose it is."""

import shutil

import pytest

from tests.common import SAMPLES, sample
from tests.folders import WAV2VEC2, write_folder
from toolkit import InputError, Tokenizer, check, open_model
from toolkit.files.model.members import Member
from toolkit.models.opening import group


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "tiny", WAV2VEC2)


@pytest.mark.parametrize("packed", [None, "zip", "bztar"])
def test_a_known_model_gets_its_own_scheme_and_settings(cli, folder, packed):
    location = shutil.make_archive(str(folder), packed, folder.parent, folder.name) if packed else folder
    (result,) = cli("encode", "--model", location, "--json", "a b?").json
    assert (result["scheme"], result["ids"], result["model"].split(".")[0]) == ("wav2vec2", [3, 2, 4, 1], "tiny")


def test_each_setting_has_its_origin_and_the_user_comes_first(cli, folder):
    (identity,) = cli("identify", folder, "--json").json
    assert (identity["scheme"], identity["certain"], identity["files"]["vocab"]) == ("wav2vec2", True, "vocab.json")
    assert identity["settings"]["do-lower-case"] == {"value": True, "origin": "tokenizer_config.json"}
    (identity,) = cli("identify", folder, "--set", "do-lower-case=false", "--json").json
    assert identity["settings"]["do-lower-case"] == {"value": False, "origin": "user"}


def test_an_added_token_is_not_credited_to_a_file_that_lacks_it(cli, folder):
    (identity,) = cli("identify", folder, "--json").json
    assert identity["settings"]["added-tokens"] == {"value": ["|"], "origin": "default"}


def test_a_known_model_is_checked_by_its_own_loader_and_size(tmp_path):
    folder = write_folder(tmp_path / "m", WAV2VEC2 | {"config.json": {"model_type": "wav2vec2", "vocab_size": 3}})
    report = check(open_model(folder))
    assert [load.verdict for load in report.loads.values()] == ["ok"]
    assert report.findings[0].code == "size-mismatch"


def test_another_scheme_says_that_its_ids_may_not_be_the_models(folder):
    assert "is for Transformers" in Tokenizer("cjkchar", open_model(folder)).encode("A").caveats[0]


def test_a_toolkit_that_is_not_covered_gets_no_ids(cli, tmp_path):
    files = {"vocab.json": {"a": 0}, "tokenizer_config.json": {"tokenizer_class": "SpeechT5Tokenizer"}}
    done = cli("encode", "--model", write_folder(tmp_path / "m", files), "a")
    assert (done.status, done.out, "no ids" in done.err) == (2, "", True)


def test_a_bare_vocab_gets_guesses_that_are_called_so(cli):
    (identity,) = cli("identify", SAMPLES / "han-tokens.txt", "--json").json
    assert (identity["certain"], identity["toolkit"], identity["candidates"][0]) == (False, None, "cjkchar")
    assert "is a guess" in cli("encode", "--model", SAMPLES / "han-tokens.txt", "你").out
    with pytest.raises(InputError, match="a scheme must be named"):
        Tokenizer(files=open_model(SAMPLES / "han-tokens.txt"))


@pytest.mark.parametrize("flag", ["--model", "--vocab", "--bpe-model"])
def test_a_sentencepiece_model_alone_is_a_whole_model(cli, flag):
    (result,) = cli("encode", "--scheme", "bpe", flag, SAMPLES / "bpe.model", "--json", "HELLO").json
    assert result["ids"] == sample("bpe").encode("HELLO").ids


def test_a_bpe_vocab_alone_shows_its_losses_but_no_ids():
    result = Tokenizer("bpe", open_model(SAMPLES / "bpe-tokens.txt")).encode("Hello WORLD")
    assert [(token.text, token.status) for token in result.tokens] == [("H", "ok"), ("ello", "oov"), ("WORLD", "ok")]
    assert (result.approximate, result.ids, result.fixed_text) == (True, None, "HELLO WORLD")


def test_a_broken_config_is_reported_and_not_passed_over(tmp_path):
    folder = write_folder(tmp_path / "m", WAV2VEC2 | {"tokenizer_config.json": '{"do_lower_case": tr'})
    assert "tokenizer_config.json, line 1" in open_model(folder).identify().warnings[0]


def test_no_file_of_a_model_is_written_over(cli, folder):
    assert cli("convert", folder, "--to", "lines", "--output", folder / "vocab.json").status == 2


def test_loose_files_are_paired_by_content(folder):
    names = ["english-lexicon.txt", "bpe.model", "tts-lexicon-tokens.txt", "mixed-tokens.txt"]
    loose = [Member.of_file(path) for path in (*(SAMPLES / name for name in names), *sorted(folder.iterdir()))]
    assert [[member.name for member in members] for members in group(loose, {})] == [
        ["english-lexicon.txt", "tts-lexicon-tokens.txt"],
        ["bpe.model", "mixed-tokens.txt"],
        sorted(WAV2VEC2),
    ]


def test_spaces_do_not_count_as_typical_text_that_a_scheme_encodes(write):
    ranking = open_model(write("<unk> 0\n打 1\n开 2\n")).ranking()
    (funasr,) = (each for each in ranking if each.scheme == "funasr")
    assert "encodes 0% of typical text" in funasr.reason


def test_a_folder_of_several_voices_is_not_one_model(tmp_path):
    for name in ("amy.onnx.json", "joe.onnx.json"):
        shutil.copy(SAMPLES / "piper-voice.onnx.json", tmp_path / name)
    with pytest.raises(InputError, match=r"2 models, such as amy\.onnx\.json.*joe\.onnx\.json"):
        open_model(tmp_path)


def test_asking_for_the_schemes_again_reads_nothing_again(write, monkeypatch):
    model = open_model(vocab=write("".join(f"{token} {id}\r\n" for id, token in enumerate(["<unk>", *"你好打开台灯"]))))
    first = model.schemes()
    monkeypatch.setattr("toolkit.schemes.funasr.loader.FunAsrLoader.read", None)
    assert model.schemes() == first
    assert "cjkchar" in first
