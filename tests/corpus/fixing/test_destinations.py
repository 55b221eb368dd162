"""Where a mended corpus goes, and what must not be touched on the way."""

import bz2
import json
import lzma
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.common import sample
from toolkit import InputError, Tokenizer, fix_corpus, open_model
from toolkit.api.mending import mending
from toolkit.files.corpus.blocks import CorpusFile
from toolkit.files.corpus.corpus import Corpus
from toolkit.files.corpus.packing import zstd

FILES = {"s1/a.lab": b"Good day\r\n", "s1/a.wav": b"RIFF", "s1/b.lab": b"", "s2/c.lab": "你好".encode()}


@pytest.fixture
def labs(tmp_path):
    for name, data in FILES.items():
        (path := tmp_path / "labs" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return tmp_path / "labs"


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("exists", [False, True])
def test_a_folder_comes_back_as_the_same_tree(labs, tmp_path, exists):
    out, rejects, changes = tmp_path / "out", tmp_path / "rejects", tmp_path / "changes.csv"
    if exists:
        out.mkdir()
    report = fix_corpus(labs, out, sample("wav2vec2"), rejects=rejects, changes=changes)
    assert tree(out) == {"s1/a.lab": b"GOOD DAY\r\n", "s1/b.lab": b""}
    assert (tree(rejects), tree(labs)) == ({"s2/c.lab": FILES["s2/c.lab"]}, FILES)
    assert [each["file"] for each in report.as_json()["examples"]] == ["s1/a.lab", "s2/c.lab"]
    assert '"s1/a.lab",1,"Good day","GOOD DAY"' in changes.read_text("utf-8")


def test_late_rejects_of_several_files_keep_their_header(write, tmp_path):
    files = [write("path\ttext\n" + "a.wav\thi\n" * 50 + "b.wav\t你\n", "a.tsv"), write("utt_1 no\n", "text")]
    corpus = Corpus.like(files, CorpusFile(None, block_bytes=256))
    list(mending(corpus, sample("wav2vec2"), tmp_path / "out.zip", rejects=tmp_path / "rejects"))
    assert tree(tmp_path / "rejects") == {"a.tsv": "path\ttext\nb.wav\t你\n".encode()}
    with ZipFile(tmp_path / "out.zip") as archive:
        assert [*map(archive.read, ("a.tsv", "text"))] == [b"path\ttext\n" + b"a.wav\tHI\n" * 50, b"utt_1 NO\n"]


@pytest.mark.parametrize("output", ["labs", "labs/new", "labs/s1/a.lab", "taken", "taken/old", ".", "/dev/stdout"])
def test_a_folder_is_written_over_nothing(labs, tmp_path, output):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "old").write_text("mine")
    before = tree(tmp_path)
    with pytest.raises(InputError):
        fix_corpus(labs, tmp_path / output, sample("wav2vec2"))
    assert tree(tmp_path) == before


def test_a_bad_last_file_leaves_no_folder(labs, tmp_path):
    (labs / "z.lab").write_bytes(b"caf\xe9 au lait")
    with pytest.raises(InputError, match=r"z\.lab, line 1"):
        fix_corpus(labs, tmp_path / "out", sample("wav2vec2"))
    assert [*tmp_path.iterdir()] == [labs]


@pytest.mark.parametrize(("suffix", "library"), [("bz2", bz2), ("xz", lzma), ("zst", zstd)])
def test_the_output_is_what_its_name_says(write, tmp_path, suffix, library):
    corpus, output = write(bz2.compress("\ufeffhi\r\n".encode("utf-16-be"))), tmp_path / f"out.{suffix}"
    fix_corpus(corpus, output, sample("wav2vec2"))
    assert library.decompress(output.read_bytes()) == "\ufeffHI\r\n".encode("utf-16-be")


@pytest.mark.parametrize("block_bytes", [8, 61, 1000])
def test_a_character_with_two_codes_keeps_its_own(write, tmp_path, block_bytes):
    key = b"\xfb\xfc\x87\x90_1"  # Python would write both characters with other codes.
    data = b"%b GOOD\r\n%b good day\r%b \xfb\xfc\n%b NO" % ((key,) * 4)
    corpus = Corpus.of_file(CorpusFile(write(data), "cp932", block_bytes=block_bytes))
    list(mending(corpus, sample("wav2vec2"), tmp_path / "out", rejects=tmp_path / "rejects", layout="kaldi"))
    assert (tmp_path / "out").read_bytes() == b"%b GOOD\r\n%b GOOD DAY\r%b NO" % ((key,) * 3)
    assert (tmp_path / "rejects").read_bytes() == key + b" \xfb\xfc\n"


@pytest.mark.parametrize("role", ["output", "rejects", "changes"])
def test_the_vocab_in_use_is_never_written_over(write, tmp_path, role):
    vocab = write("A 0\nB 1\n", "tokens.txt")
    files = {"output": tmp_path / "out", role: vocab}
    with pytest.raises(InputError, match="would destroy it"):
        fix_corpus(write("ab\n", "text"), tokenizer=Tokenizer("cjkchar", open_model(vocab)), **files)
    assert vocab.read_text() == "A 0\nB 1\n"


def test_no_model_and_no_scheme_is_refused(write, cli, tmp_path):
    done = cli("fix", write("Hello.\n"), tmp_path / "out", "--jobs=1")
    assert (done.status, "--model" in done.err, (tmp_path / "out").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("arguments", "piped"),
    [(["fix", "-"], "HI я\n"), (["fix", "/dev/stdout"], "HI я\n"), (["coverage", "--affected=-"], '"hi я"\n')],
)
def test_the_report_stays_out_of_standard_output(write, tmp_path, arguments, piped):
    everything = write("earlier\n", "all")
    command = [sys.executable, "-m", "toolkit", arguments[0], write("hi я\n"), arguments[1]]
    with everything.open("ab") as file:
        flags = ["--scheme=wav2vec2", "--jobs=1", "--json"]
        done = subprocess.run([*command, *flags], stdout=file, stderr=subprocess.PIPE, check=True)
    assert everything.read_text("utf-8").startswith("earlier\n")
    assert everything.read_text("utf-8").endswith(piped)
    assert json.loads(done.stderr)["lines"] == 1
