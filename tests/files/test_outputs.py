import os
import shutil
import stat
import subprocess
import sys
import zipfile

import pytest

from tests.common import SAMPLES
from toolkit import InputError, Tokenizer, open_model
from toolkit.api.catalog import JSON_FORMATS
from toolkit.api.vocabs import WRITABLE_FORMATS
from toolkit.files.output import refuse_overwriting, whole_file
from toolkit.files.saving import save_folder

HAN = SAMPLES / "han-tokens.txt"


def run(folder, *arguments, **streams):
    command = [sys.executable, "-m", "toolkit", *map(str, arguments)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    environment = os.environ | {"PYTHONPATH": str(SAMPLES.parent)}
    return subprocess.run(command, cwd=folder, env=environment, encoding="utf-8", check=False, **streams)


@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/1", "link", "all"])
def test_standard_output_is_appended_to_and_holds_only_the_data(write, tmp_path, name):
    (tmp_path / "link").symlink_to("/dev/stdout")
    with write("old\n", "all").open("a") as appended:
        done = run(tmp_path, "keywords", "-", "--vocab", HAN, "--output", name, input="你好\n", stdout=appended)
    assert (tmp_path / "all").read_text("utf-8") == "old\n你 好\n"
    assert done.stderr.startswith("1 of 1 lines are usable")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all", "link"]


def test_any_descriptor_is_appended_to(write):
    path = write("old\n")
    with path.open("a") as appended, whole_file(f"/dev/fd/{appended.fileno()}") as file:
        file.write("new\n")
    assert path.read_text() == "old\nnew\n"


@pytest.mark.parametrize("command", [["check", HAN], ["encode", "你好", "--vocab", HAN, "--json"]])
def test_a_piped_report_is_only_the_page(tmp_path, command):
    done = run(tmp_path, *command, "--report", "-")
    assert done.stdout.lower().startswith("<!doctype html>")
    assert done.stdout.rstrip().endswith("</html>")
    assert "cjkchar" in done.stderr


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--strict"], 141)])
def test_a_closed_pipe_ends_quietly_and_passes_no_gate(tmp_path, flags, status):
    reading, writing = os.pipe()
    os.close(reading)
    done = run(tmp_path, "convert", HAN, "--to", "lines", "--output", "-", *flags, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (status, "")


def test_two_outputs_cannot_share_standard_output():
    with pytest.raises(InputError, match="only one output"):
        refuse_overwriting(["-", "/dev/stdout"], [])


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_replaced_file_and_its_draft_keep_the_mode(write, tmp_path, mode):
    (path := write("old")).chmod(mode)
    with whole_file(path) as file:
        assert [stat.S_IMODE(each.stat().st_mode) for each in tmp_path.iterdir()] == [mode, mode]
        file.write("new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


@pytest.mark.parametrize(
    "name", ["config.json", "tokenizer_config.json", "train_config.yaml", "bpe.model", "model.onnx"]
)
def test_what_lies_beside_a_vocab_is_not_replaced(cli, write, tmp_path, name):
    vocab, beside = write("a 0\nb 1\n"), write("mine", name)
    assert cli("convert", vocab, "--to", "json-map", "--output", beside).status == 2
    assert cli("check", vocab, "--report", beside).status == 2
    assert cli("encode", "a", "--vocab", vocab, "--scheme", "cjkchar", "--report", beside).status == 2
    assert beside.read_text() == "mine"
    for _ in range(2):
        assert cli("convert", vocab, "--to", "json-map", "--output", tmp_path / "tokens.json").status == 0


def test_convert_spares_a_config_of_any_name(cli, write, tmp_path):
    text = "token_type: char\ntoken_list: [<blank>, <unk>, a, <sos/eos>]\nencoder: conformer\n"
    vocab, config = write("<blank>\n<unk>\na\n<sos/eos>\n"), write(text, "asr.yaml")
    assert cli("convert", vocab, "--to", "json-map", "--output", config).status == 2
    assert config.read_text() == text


@pytest.mark.parametrize("format", WRITABLE_FORMATS)
def test_convert_replaces_its_own_earlier_output(cli, write, tmp_path, format):
    vocab = write("<pad> 0\n<s> 1\n</s> 2\n<unk> 3\n| 4\nA 5\n")
    name = "vocab.yaml" if format == "yaml" else "vocab.json" if format in JSON_FORMATS else "vocab.txt"
    runs = [cli("convert", vocab, "--to", format, "--output", tmp_path / name) for _ in range(2)]
    assert runs[0] == runs[1]


def test_a_tokenizer_knows_its_files_however_they_were_given(tmp_path):
    vocab, archive, folder = shutil.copy(HAN, tmp_path), tmp_path / "model.zip", tmp_path / "linked"
    with zipfile.ZipFile(archive, "w") as file:
        file.write(vocab, "tokens.txt")
    folder.mkdir()
    (folder / "tokens.txt").symlink_to(vocab)
    for files, path in [
        (open_model(vocab=vocab), vocab),
        (open_model(archive), archive),
        (open_model(folder), vocab),
        (None, HAN),
    ]:
        paths = Tokenizer("cjkchar", files).paths
        refuse_overwriting([folder / "new.txt"], paths)
        with pytest.raises(InputError, match="would destroy"):
            refuse_overwriting([path], paths)


@pytest.mark.parametrize("command", ["build", "extend"])
@pytest.mark.parametrize("name", ["-", "corpus.txt", ""])
def test_a_folder_must_be_a_folder(cli, write, tmp_path, monkeypatch, command, name):
    monkeypatch.chdir(tmp_path)
    done = cli(command, write("ab\n", "corpus.txt"), name, "--scheme", "wav2vec2")
    assert (done.status, "must be a folder" in done.err) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.txt"]


def test_a_folder_that_cannot_be_written_whole_stays_as_it_was(write, tmp_path):
    old = write("old", "a")
    with pytest.raises(InputError):
        save_folder({"a": b"new", "sub/b": b"new", "a/c": b"new"}, tmp_path, overwrite=True)
    assert ([*tmp_path.iterdir()], old.read_text()) == ([old], "old")


@pytest.mark.parametrize("name", ["added_tokens.json", "tokenizer_config.json", "config.yaml"])
def test_no_output_becomes_a_new_config_of_the_model(tmp_path, name):
    with pytest.raises(InputError, match="read as a config"):
        refuse_overwriting([tmp_path / "mended.txt", tmp_path / name], [tmp_path])
