"""Models packed as they are shipped, and a way to open one in a process of its own."""

import io
import json
import os
import subprocess
import sys
import tarfile
import zipfile

from tests.common import ROOT

_OPEN = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[2]),) * 2)
from toolkit.errors import InputError
from toolkit.files.model.bundle import open_bundle
try:
    members = open_bundle(sys.argv[1]).members
    print(json.dumps({m.path: m.metadata if m.is_weights else m.source().text() for m in members}))
except InputError as error:
    print(json.dumps(str(error)))
"""


def opened_apart(location, memory=2_000_000_000, **variables):
    """Each member's text or metadata, or else the refusal."""
    command = [sys.executable, "-c", _OPEN, str(location), str(memory)]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number // 128)


def field(number, data):
    return varint(number * 8 + 2) + varint(len(data)) + data


def props(**metadata):
    return b"".join(field(14, field(1, key.encode()) + field(2, value.encode())) for key, value in metadata.items())


def onnx_bytes(graph=b"graph", **metadata):
    return b"\x08\x08" + field(7, graph) + props(**metadata)


def tar_bytes(files, compression=""):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as tar:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def zip_bytes(files, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()
