"""Each limit is a clear refusal, in a process that may not take more than 2 GB."""

import gzip
import os
import subprocess
import sys

import pytest

from tests.common import ROOT, SAMPLES, VOCABSCOPE
from toolkit import InputError
from toolkit.files.corpus.blocks import CorpusFile

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")

_ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))
_COVERAGE = "coverage --scheme cjkchar --jobs 1"


def capped(*arguments, kilobytes=2_000_000):
    command = ["sh", "-c", f'ulimit -v {kilobytes} && exec "$@"', "-", *VOCABSCOPE, *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ, capture_output=True, text=True, timeout=100)


@pytest.mark.parametrize(
    ("command", "make", "message"),
    [
        ("check", lambda: b"a" * 50_000_001, "over the limit of 50 MB"),
        ("encode a --lexicon", lambda: b"a" * 50_000_001, "over the limit of 50 MB"),
        ("check", lambda: b"a\n" * 20_000_000, "over the limit of 5,000,000 lines"),
        ("check", lambda: b"[" * 10_000_000, "nesting is too deep"),
        ("check", lambda: b'["a"' + b",[]" * 16_000_000 + b"]", "over the limit"),
        ("check", lambda: b"token_list: " + b"[" * 1_000_000, "nest"),
        ("check", lambda: b"a:\n" + b"- " * 100 + b"b", "nesting is too deep"),
        ("check", lambda: f"{_ALIASES}token_list: *a40\n".encode(), "alias"),
        ("check", lambda: b"a 0\nb " + b"9" * 5_000, "line 2"),
        ("encode a --bpe-model", lambda: (SAMPLES / "bpe.model").read_bytes()[:5_000], "damaged"),
        (_COVERAGE, lambda: b"a\n" + b"a" * 100_001, "line 2: the line is over the limit of 100,000"),
        (_COVERAGE, lambda: gzip.compress(b"a" * 50_000_000, 1) * 60, "line 1: the line is over the limit"),
        (_COVERAGE, lambda: gzip.compress(b"a b c\n" * 1_000)[:-9], "truncated or damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(write, command, make, message):
    done = capped(*command.split(), write(make(), "file"))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    assert done.stderr.startswith("vocabscope: file")
    assert message in done.stderr


@pytest.mark.parametrize("command", ["check", "encode --scheme cjkchar a --vocab", f"{_COVERAGE} CORPUS --vocab"])
def test_an_id_of_two_billion_allocates_nothing(write, command):
    corpus = str(write("a\n", "corpus"))
    done = capped(*command.replace("CORPUS", corpus).split(), write("b 0\nc 1\na 2000000000\n"), "--json")
    assert (done.returncode, done.stderr) == (0, "")


def test_running_out_of_memory_is_a_message_too(write):
    done = capped("check", write("".join(f"t{id}\n" for id in range(3_000_000))), kilobytes=250_000)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "more memory" in done.stderr


def test_the_page_limits_the_unpacked_size(write):
    corpus = CorpusFile(write(gzip.compress(b"a\n" * 2_000_000)), unpacked_limit=3_000_000)
    with pytest.raises(InputError, match="over the page's limit of 3 MB"):
        list(corpus.blocks())
