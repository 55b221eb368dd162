"""Folders and several files as one corpus, and the ways in which a corpus may be saved."""

import bz2
import csv
import json
import lzma
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.common import sample
from toolkit import InputError, build_vocab, extend_vocab, measure_coverage
from toolkit.corpus.coverage import tally
from toolkit.files.corpus.corpus import Corpus
from toolkit.files.corpus.packing import zstd

PACKERS = {"bz2": bz2.compress, "xz": lzma.compress, "zst": zstd.compress}


@pytest.fixture
def tree(tmp_path):
    def make(files):
        for name, text in files.items():
            (path := tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return tmp_path / "set"

    return make


def transcripts(given):
    return [text for batch in Corpus.of(given).batches(None, None) for text in batch.records().texts]


def test_one_line_beside_its_recording_is_all_transcript(tree):
    said = ["B12 is a vitamin", "Yes, sir, indeed", "2024 was long", "text", "license"]
    files = {f"s/{text.split()[0]}_{n}.v1.{kind}": text for n, text in enumerate(said) for kind in ("txt", "wav")}
    files |= {"s/z_9.txt": "z_9 a key that is the name", "s/z_9.flac": "", "s/z_9.csv": "", "s/notes.txt": "no speech"}
    folder = tree(files | {"README.txt": "Read me.", "LICENSE.txt": "MIT", "s/._a.txt": "\0", ".git/a.txt": "no"})
    assert sorted(transcripts(folder)) == sorted([*said, "a key that is the name"])
    assert Corpus.of(folder).passed_over == ("LICENSE.txt", "README.txt", "s/notes.txt", "s/z_9.csv")


@pytest.mark.parametrize("line", ["utt_77 some words", "0 46797 some words", "[00:01.20] some words"])
def test_a_key_or_a_time_beside_a_recording_is_no_transcript(tree, line):
    assert transcripts(tree({"a.txt": line, "a.wav": ""})) == ["some words"]


def test_librispeech_lists_are_no_transcripts(tree):
    lists = {f"{name}.TXT": "14 | F | train | 25.03" for name in ("BOOKS", "CHAPTERS", "SPEAKERS", "README")}
    chapters = {
        "dev/19/198/19-198.trans.txt": "19-198-0000 ONE\n19-198-0001 TWO\n",
        "dev/2/7/2-7.trans.txt": "2-7-0 SIX",
    }
    assert transcripts(tree(lists | chapters)) == ["ONE", "TWO", "SIX"]


def test_many_transcripts_need_no_recordings(tree):
    folder = tree({f"txt/p1/p1_{n}.txt": "B12 is good" for n in range(30)} | {"speaker-info.txt": "ID AGE\n225 23"})
    (folder / "txt" / "circle").symlink_to(folder)
    assert transcripts(folder) == ["B12 is good"] * 30


def test_a_folder_with_no_transcript_is_refused(tree):
    with pytest.raises(InputError, match="no file of transcripts"):
        Corpus.of(tree({"a.wav": "", "README.txt": "Hello."}))


def test_reports_name_the_file_with_the_line(tree, cli, tmp_path):
    folder = tree({"train.tsv": "path\tsentence\na\tYES\nb\tA я\n", "dev.jsonl": '{"text": "я"}\n{x\n{"text": "A"}\n'})
    files, affected, unknowns = [folder / "train.tsv", folder / "dev.jsonl"], tmp_path / "a.csv", tmp_path / "u.csv"
    flags = ["--scheme=wav2vec2", "--jobs=1", "--affected", affected, "--unknowns", unknowns]
    text = cli("coverage", *files, *flags, "--report", tmp_path / "r.html").out
    assert "first on line 3 of train.tsv" in text
    assert "Line 2 of dev.jsonl is broken" in text
    assert "<bdi>dev.jsonl</bdi>:1" in (tmp_path / "r.html").read_text("utf-8")
    places = [(row["file"], row["line"]) for row in csv.DictReader(affected.read_text("utf-8-sig").splitlines())]
    assert places == [("train.tsv", "3"), ("dev.jsonl", "1")]
    assert next(csv.DictReader(unknowns.read_text("utf-8-sig").splitlines()))["first_file"] == "train.tsv"
    with ProcessPoolExecutor(1) as pool:
        (part,) = measure_coverage(files, [sample("wav2vec2")], executor=pool).as_json()
    assert (part["lines"], part["layout"], part["corpus"]["files"]) == (4, "mixed", 2)
    assert [(each["file"], each["line"]) for each in part["oov"][0]["examples"]] == [("train.tsv", 3), ("dev.jsonl", 1)]


def test_extend_and_build_read_a_folder(tree, tmp_path):
    folder = tree({"a.lab": "A Ж", "b.lab": "", "c/d.lab": "Я"})
    assert [*extend_vocab(folder, tmp_path / "more", sample("wav2vec2")).added] == ["Ж", "Я"]
    assert build_vocab(folder, tmp_path / "new", "wav2vec2").lines == 2
    assert measure_coverage(folder, [sample("wav2vec2")]).empty_records == 1


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_byte_order_mark_names_the_encoding(write, codec):
    assert transcripts(write("\ufeffpath\tsentence\r\na\tCAFÉ\r\n".encode(codec))) == ["CAFÉ"]


@pytest.mark.parametrize("kind", PACKERS)
def test_compressed_files_are_read_whole_or_refused(write, kind):
    data = PACKERS[kind](b"GOOD DAY\n")
    assert transcripts(write(data * 2)) == ["GOOD DAY"] * 2
    with pytest.raises(InputError, match="truncated or damaged"):
        transcripts(write(data[:-4]))


def test_unknowns_has_every_unknown(write, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(tally, "MOST_UNKNOWNS", 10)
    command = ["coverage", write("\n".join(map(chr, range(0x4E00, 0x4E20)))), "--scheme=wav2vec2", "--jobs=1"]
    assert "only the commonest were kept" in cli(*command).out
    cli(*command, "--unknowns", tmp_path / "u.csv")
    assert len((tmp_path / "u.csv").read_text("utf-8").splitlines()) == 1 + 32


def test_the_gate_counts_deleted_text(write, cli):
    done = cli("coverage", write("good day 打开\n"), "--scheme=g2p-en", "--jobs=1", "--max-oov-rate=0.1", "--json")
    part = json.loads(done.out)
    assert (done.status, part["oov_tokens"], part["deleted_characters"]) == (1, 0, 2)
    assert part["loss_rate"] == 2 / (part["tokens"] + 2)
