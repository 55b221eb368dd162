"""espeak-ng in its child process."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.common import ROOT, sample
from toolkit.corpus.processes import process_pool
from toolkit.pipeline.steps.espeak import process
from toolkit.schemes.piper.scheme import Piper

FRAGILE = """
import ctypes, runpy
child = runpy.run_path({child!r})
def build(*arguments):
    real = child["piper"](*arguments)
    def phonemize(text):
        if "crash" in text:
            ctypes.string_at(0)
        while "hang" in text:
            pass
        return real(text)
    return phonemize
child["serve"](build)
"""


@pytest.fixture
def fragile(monkeypatch, write):
    monkeypatch.setattr(process, "_CHILD", write(FRAGILE.format(child=str(process._CHILD)), "fragile.py"))
    monkeypatch.setattr(Piper, "espeak", process.Espeak("piper"))
    yield Piper.espeak
    Piper.espeak.stop()


def say(voice):
    return sample("piper", f"voice={voice}").encode("water").detokenized


def test_a_crash_is_an_error_of_that_line_alone(fragile):
    result = sample("piper").encode("a crash")
    assert (result.outcome, result.ids) == ("error", None)
    assert "crashed" in result.verdict
    assert say("en") == "wˈɔːtə"
    assert [isinstance(each, str) for each in fragile.phonemize("en", ["a", "crash", "b"])] == [True, False, True]


def test_a_call_that_hangs_is_ended(fragile):
    fragile.seconds = 0.3
    assert isinstance(fragile.phonemize("en", ["hang"])[0], process.Failure)
    fragile.seconds = 30
    assert say("en") == "wˈɔːtə"


def test_a_nul_is_an_error_as_in_piper():
    assert sample("piper").encode("a\0b").outcome == "error"


def test_voices_do_not_mix_across_threads():
    voices = ["en", "en-us", "de"]
    expected = [*map(say, voices)]
    assert len(set(expected)) == 3
    with ThreadPoolExecutor(6) as pool:
        assert [*pool.map(say, voices * 40)] == expected * 40


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_workers_have_a_child_of_their_own(start_method):
    expected = [say("en"), say("de")]
    with process_pool(2, start_method) as pool:
        assert [*pool.map(say, ["en", "de"] * 20)] == expected * 20
    assert say("en") == expected[0]


def test_the_child_ends_with_a_parent_that_dies():
    """The child inherits the pipe, which closes only when both have ended."""
    program = (
        "import os, subprocess, toolkit; subprocess.DEVNULL = None;"
        "print(toolkit.Tokenizer('piper').encode('a').outcome, flush=True); os._exit(0)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, timeout=60).stdout == b"ok\n"
