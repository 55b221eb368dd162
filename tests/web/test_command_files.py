"""The copied command opens exactly the models of the cards, and gives the ids and the basis of their rows."""

import json
import shlex
import shutil
import zipfile

import pytest

from tests.common import SAMPLES
from toolkit import check
from toolkit.models.opening import Member
from toolkit.web import commands, files_panel
from toolkit.web.store import Store
from toolkit.web.uploads import Upload
from toolkit.web.visit import Visit

TEXT = "你好"
FIRST, SECOND = "<blk> 0\n你 1\n好 2\n", "<blk> 0\n好 1\n你 2\n"


@pytest.fixture
def visitor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Visit(Store(), {})


def loose(name, data, **corrections):
    return Upload(Member.of_bytes(name, data), **corrections)


def hold(visitor, uploads):
    visitor.keep(visitor.workspace.adding(uploads))


def lay_out(visitor, tmp_path):
    for upload in visitor.workspace.uploads:
        if not upload.came_in:
            (path := tmp_path / commands.Disk(visitor).place(upload)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(upload.member.content.data)


@pytest.fixture
def run(cli, visitor, tmp_path):
    def run(command):
        lay_out(visitor, tmp_path)
        done = [cli(*words[1:], "--json") for line in command.split("\n") if (words := shlex.split(line, True))]
        assert [each.status for each in done] == [0] * len(done), done
        return [json.loads(line) for each in done for line in each.out.splitlines()]

    return run


@pytest.fixture
def encoded(run, visitor):
    def encoded(*schemes):
        rows = [(card, scheme) for card in visitor.cards for scheme in schemes]
        results = run(commands.command_on_lines(visitor, "encode", rows, [TEXT]))
        return [(result["ids"], result["basis"]) for result in results]

    return encoded


def test_two_files_of_one_name_stay_two(visitor, encoded, run):
    for vocab in (FIRST, SECOND):
        hold(visitor, [loose("tokens.txt", vocab.encode())])
    assert encoded("cjkchar") == [([1, 2], "guess"), ([2, 1], "guess")]
    command = commands.diff_command(visitor, *visitor.cards)
    assert command.startswith("# Some of your files have the same name")
    assert len(run(command)[0]["moved"]) == 2


def test_each_file_keeps_its_encoding(visitor, encoded, run):
    vocab = Upload(Member.of_bytes("tokens.txt", "n 0\ni 1\n好 2\n".encode("gb18030"), "gb18030"))
    hold(visitor, [vocab, loose("lexicon.txt", "你 n i\n好 好\n".encode(), role="lexicon")])
    (card,) = visitor.cards
    assert encoded("tts-lexicon") == [(visitor.tokenizer(card, "tts-lexicon").encode(TEXT).ids, "guess")]
    assert run(commands.check_command(visitor, card, None))[0]["size"] == 3


def test_a_picked_row_is_chosen_and_one_that_cannot_run_is_left_out(visitor, encoded):
    hold(visitor, [loose("tokens.txt", FIRST.encode())])
    visitor.set(visitor.key("show/wenet"), "true")
    assert encoded("cjkchar", "tts-lexicon", "wenet") == [([1, 2], "guess"), ([1, 2], "chosen")]


@pytest.mark.parametrize("correction", ["role", "removal"])
def test_an_archive_is_read_as_it_was_corrected(visitor, encoded, tmp_path, correction):
    (folder := tmp_path / "files").mkdir()
    (folder / "tokens.txt").write_text(FIRST, "utf-8")
    (folder / "units.txt").write_text(SECOND, "utf-8")
    shutil.make_archive("model", "zip", folder)
    tokens, units = files_panel._opened(tmp_path / "model.zip")
    hold(visitor, [tokens, units])
    action, value = {"role": ("set-role", f"{units.id} vocab"), "removal": ("remove-file", tokens.id)}[correction]
    files_panel.ACTIONS[action](visitor, value)
    assert encoded("cjkchar") == [([2, 1], "guess")]


def test_loose_files_that_name_a_toolkit_ignore_their_neighbours(visitor, run):
    config = b'{"tokenizer_class": "Wav2Vec2CTCTokenizer"}'
    for letters in ("AB", "BA"):
        vocab = json.dumps({token: id for id, token in enumerate(["<pad>", "<unk>", "|", *letters])}).encode()
        hold(
            visitor,
            [
                loose("vocab.json", vocab),
                loose("tokenizer_config.json", config + b" " * len(visitor.workspace.uploads)),
            ],
        )
    hold(visitor, [loose("tokens.txt", (SAMPLES / "bpe-tokens.txt").read_bytes())])
    rows = [(card, "wav2vec2") for card in visitor.cards[:2]]
    results = run(commands.command_on_lines(visitor, "encode", rows, ["AB"]))
    assert [(each["ids"], each["basis"]) for each in results] == [([3, 4], "files"), ([4, 3], "files")]


def test_a_check_is_for_the_toolkit_on_the_card(visitor, run):
    hold(visitor, [loose("tokens.txt", FIRST.encode())])
    visitor.set(visitor.key("scheme"), "wenet")
    shown = check(visitor.model(visitor.card)).as_json()
    assert run(commands.check_command(visitor, visitor.card, None)) == [shown]
    assert shown != check(visitor.card.model).as_json()


def test_a_moved_file_is_still_read_from_its_archive(visitor, encoded, tmp_path):
    with zipfile.ZipFile("model.zip", "w") as archive:
        archive.writestr("tokens.txt", FIRST)
        archive.writestr("units.txt", SECOND)
    tokens, units = files_panel._opened(tmp_path / "model.zip")
    hold(visitor, [tokens, units])
    files_panel.ACTIONS["move-file"](visitor, f"{units.id} ")
    assert encoded("cjkchar") == [([1, 2], "guess"), ([2, 1], "guess")]


def test_encode_answers_for_the_schemes_that_can_run(cli, write):
    arguments = ["encode", TEXT, "--json", "--vocab", write(FIRST), "--scheme=tts-lexicon"]
    assert cli(*arguments).status == 2
    done = cli(*arguments, "--scheme=cjkchar")
    assert (done.status, json.loads(done.out)["ids"]) == (0, [1, 2])
    assert "tts-lexicon is left out" in done.err
    assert cli(*arguments, "--scheme=cjkchar", "--strict").status == 1
