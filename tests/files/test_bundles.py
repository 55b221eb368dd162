import gzip
import io
import pickle
import random
import stat
import tarfile
import zipfile
from functools import partial

import onnx
import pytest

from tests.common import SAMPLES
from tests.files.shipping import onnx_bytes, props, tar_bytes, zip_bytes
from toolkit import InputError
from toolkit.files.model.bundle import is_archive, open_bundle
from toolkit.files.model.members import Member

FILES = {
    "voice/tokens.txt": b"a 0\nb 1\n",
    "voice/dict/词典.txt": b"ab a b\n",
    "voice/model.onnx": onnx_bytes(random.Random(0).randbytes(100_000), language="中文"),
    "voice/checkpoint": pickle.dumps({"weights": [1.0] * 10}),
    "voice/test_wavs/0.WAV": b"RIFF",
    "voice/.git/config": b"x",
    "__MACOSX/voice/._tokens.txt": b"x",
}
PACKERS = {"zip": zip_bytes} | {f"tar{kind}": partial(tar_bytes, compression=kind) for kind in ("", "gz", "bz2", "xz")}


def contents(bundle):
    return {member.path: member.metadata if member.is_weights else member.source().data for member in bundle.members}


EXPECTED = {
    "checkpoint": None,
    "dict/词典.txt": b"ab a b\n",
    "model.onnx": {"language": "中文"},
    "tokens.txt": b"a 0\nb 1\n",
}


@pytest.mark.parametrize("kind", PACKERS)
def test_an_archive_is_known_by_content_and_not_needed_again(write, kind):
    path = write(PACKERS[kind](FILES), "download")
    bundle = open_bundle(path)
    path.unlink()
    assert (bundle.name, contents(bundle), bundle.notes) == ("download", EXPECTED, [])
    assert sum(member.held_bytes for member in bundle.members) < 300


def test_a_folder_is_read_lazily_and_through_links_to_files_only(tmp_path, monkeypatch):
    for name, data in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    (tmp_path / "voice/tokens.txt").rename(tmp_path / "blob")
    (tmp_path / "voice/tokens.txt").symlink_to("../blob")
    (tmp_path / "voice/up").symlink_to("..")
    monkeypatch.chdir(tmp_path / "voice")
    bundle = open_bundle(".")
    assert not any(member.held_bytes for member in bundle.members)
    assert (bundle.name, contents(bundle)) == ("voice", EXPECTED)
    assert [note.parameters["names"] for note in bundle.notes] == [["up"]]


def test_links_in_archives_are_not_followed(write):
    outside = write("private", "outside.txt")
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for name, kind in ("soft.txt", tarfile.SYMTYPE), ("hard.txt", tarfile.LNKTYPE):
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = kind, str(outside)
            tar.addfile(entry)
    link = zipfile.ZipInfo("soft.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    for data in packed.getvalue(), zip_bytes({link: str(outside)}):
        bundle = open_bundle(write(data, "model"))
        assert (bundle.members, [note.code for note in bundle.notes]) == ([], ["bundle-links"])


@pytest.mark.parametrize("pack", [zip_bytes, tar_bytes])
def test_no_member_is_written_by_its_path(write, tmp_path, monkeypatch, pack):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    path = write(pack({"../up.txt": b"a", f"{tmp_path}/absolute.txt": b"b", "dos\\c.txt": b"c"}), "model")
    assert sorted(member.name for member in open_bundle(path).members) == ["absolute.txt", "c.txt", "up.txt"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["inner", "model"]


def test_inner_archives_and_repeated_paths_are_noted(write):
    bundle = open_bundle(write(tar_bytes({"a.txt": b"1", "./a.txt": b"2", "asr.nemo": tar_bytes(FILES)}), "m"))
    assert contents(bundle) == {"a.txt": b"2", "asr.nemo": None}
    assert [note.code for note in bundle.notes] == ["bundle-archives", "bundle-repeated"]


@pytest.mark.parametrize("kind", PACKERS)
@pytest.mark.parametrize("share", [0.005, 0.01, 0.5, 0.9])
def test_a_truncated_archive_is_refused(write, kind, share):
    data = PACKERS[kind](FILES)
    with pytest.raises(InputError, match="archive is damaged or cut short"):
        open_bundle(write(data[: max(512, int(len(data) * share) // 512 * 512)], "model.tar"))


@pytest.mark.parametrize("kind", PACKERS)
def test_damage_is_never_a_crash(write, kind):
    whole, chance = PACKERS[kind]({"a.txt": b"a 0\n" * 9, "m.onnx": onnx_bytes(k="v")}), random.Random(1)
    refused = 0
    for _ in range(300):
        data = bytearray(whole)
        data[chance.randrange(min(len(data), 2_000))] = chance.randrange(256)
        try:
            contents(open_bundle(write(bytes(data), "model.tar")))
        except InputError:
            refused += 1
    assert refused


def test_zips_that_cannot_be_read_say_why(write):
    locked = bytearray(zip_bytes({"tokens.txt": b"a"}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    for data, reason in (bytes(locked), "password"), (zip_bytes(FILES, zipfile.ZIP_BZIP2), "unusual compression"):
        with pytest.raises(InputError, match=reason):
            open_bundle(write(data, "model.zip"))


def test_what_only_looks_like_an_archive(write):
    checkpoint = write(zip_bytes({"archive/data.pkl": b"\x80\x02}q"}), "epoch-99")
    others = write(gzip.compress(b"a line\n" * 200), "text.gz"), write(zip_bytes({"[Content_Types].xml": b""}), "x")
    assert not any(map(is_archive, (checkpoint, *others, checkpoint.parent, SAMPLES / "bpe.model")))
    [member] = open_bundle(checkpoint).members
    assert member.is_weights
    with pytest.raises(InputError, match="PyTorch checkpoint"):
        member.source()


def test_metadata_is_what_onnx_wrote():
    model = onnx.helper.make_model(onnx.helper.make_graph([], "g", [], []), doc_string="x" * 300, model_version=300)
    onnx.helper.set_model_props(model, written := {"punctuation": "， 。" * 99, "empty": "", "add_blank": "1"})
    assert Member.of_bytes("no-suffix", model.SerializeToString()).metadata == written
    model.ClearField("graph")
    assert Member.of_bytes("stub", model.SerializeToString()).metadata == written
    assert Member.of_bytes("stub", b"\x08\x0a" + props(a="b")).metadata == {"a": "b"}
    assert Member.of_file(SAMPLES / "bpe.model").metadata is None


def test_a_truncated_onnx_model_is_not_taken_for_one_without_metadata():
    member = Member.of_bytes("model.onnx", onnx_bytes(b"x" * 900, a="b")[:500])
    with pytest.raises(InputError, match="damaged or cut short"):
        _ = member.metadata


def test_copies_share_one_reading(write):
    member = Member.of_file(path := write("中 0\n".encode("gb18030")))
    assert member.source() is member.source()
    path.unlink()
    source = member.with_encoding("gb18030").renamed("lang/units.txt").source()
    assert (source.name, source.text()) == ("units.txt", "中 0\n")
