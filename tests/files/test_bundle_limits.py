"""Each limit of a model's files is a clear refusal, in a process that may not take more than 2 GB."""

import gzip
import sys
import tarfile

import pytest

from tests.files.shipping import field, onnx_bytes, opened_apart, props, tar_bytes, varint, zip_bytes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")


def bomb(name, megabytes, kind=tarfile.REGTYPE, fill=b"a"):
    """A .tar.gz of one large member, made without ever holding it."""
    entry = tarfile.TarInfo(name)
    entry.size, entry.type = megabytes << 20, kind
    return gzip.compress(entry.tobuf(tarfile.GNU_FORMAT)) + gzip.compress(fill * (1 << 20)) * megabytes


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bomb("tokens.txt", 3_000), "tokens.txt: the file is over the limit of 50 MB"),
        (lambda: bomb("tokens.txt", 9_000, fill=b"\0"), "tokens.txt: the file is over the limit of 50 MB"),
        (lambda: zip_bytes({"seg_dict": b"a" * 50_000_001}), "seg_dict: the file is over the limit of 50 MB"),
        (lambda: bomb("model.pt", 9_000), "unpacked, it is over the limit of 8,000 MB"),
        (lambda: bomb("test.wav", 9_000), "unpacked, it is over the limit of 8,000 MB"),
        (lambda: bomb("header", 3_000, tarfile.XHDTYPE), "damaged"),
        (lambda: bomb("header", 3_000, tarfile.GNUTYPE_LONGNAME), "damaged"),
        (lambda: bomb("a.txt", 45) * 60, "together over the limit of 200 MB"),
        (lambda: bomb("a.txt", 0) * 100_000, "over the limit of 20,000 files"),
        (lambda: zip_bytes(dict.fromkeys(map(str, range(20_001)), b"")), "over the limit of 20,000 files"),
        (lambda: zip_bytes({f"{n:060000}": b"" for n in range(200)}), "over the limit of 20,000 files"),
        (lambda: onnx_bytes(a="b" * 10_000_001), "metadata is over the limit of 10 MB"),
        (lambda: b"\x08\x08" + field(2, b"") * 1_000_000, "200,000 fields"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(write, make, message):
    assert message in opened_apart(write(make(), "model"))


def test_a_folder_of_too_many_files(tmp_path):
    for number in range(20_001):
        (tmp_path / str(number)).touch()
    assert "over the limit of 20,000 files" in opened_apart(tmp_path)


def test_the_graph_of_a_huge_onnx_model_is_skipped(tmp_path):
    with (tmp_path / "model.onnx").open("wb") as file:
        file.write(b"\x08\x08\x3a" + varint(2_000_000_000))
        file.seek(2_000_000_000, 1)
        file.write(props(model_type="vits"))
    assert opened_apart(tmp_path, memory=200_000_000) == {"model.onnx": {"model_type": "vits"}}


@pytest.mark.parametrize("pack", [zip_bytes, tar_bytes])
def test_weights_in_an_archive_may_be_over_the_limit_of_text(write, pack):
    files = {"m.onnx": onnx_bytes(bytes(51_000_000), a="b"), "variables": bytes(51_000_000), "tokens.txt": b"a"}
    assert opened_apart(write(pack(files), "model")) == {"m.onnx": {"a": "b"}, "variables": None, "tokens.txt": "a"}
