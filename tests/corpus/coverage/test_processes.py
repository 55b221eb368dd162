import gzip
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import pytest

from tests.common import ROOT, VOCABSCOPE
from toolkit.cli import corpus as corpus_commands
from toolkit.cli import main

PAGE_RUN = """
import sys
from pathlib import Path
from toolkit import Tokenizer
from toolkit.files.corpus.corpus import Corpus
from toolkit.web.corpus_run import CorpusRun, measure
output, corpus = map(Path, sys.argv[1:])
measure(CorpusRun(None, output.parent), Corpus.of(corpus), [Tokenizer("cjkchar")], None, None)
"""
RUNS = {
    "command": [*VOCABSCOPE, "coverage", "--scheme", "cjkchar", "--jobs", "2", "--affected"],
    "page": [sys.executable, "-c", PAGE_RUN],
}


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("command", RUNS.values(), ids=RUNS)
def test_a_killed_run_leaves_no_worker_holding_its_pipe(tmp_path, command):
    (corpus := tmp_path / "corpus.gz").write_bytes(gzip.compress("打開台灯\n".encode() * 100_000) * 500)
    (output := tmp_path / "output").mkdir()
    arguments = [*command, output / "affected.csv", corpus]
    with subprocess.Popen(arguments, cwd=ROOT, stdout=subprocess.PIPE, start_new_session=True) as run:
        try:
            while run.poll() is None and not any(file.stat().st_size for file in output.rglob("*") if file.is_file()):
                time.sleep(0.05)
            run.kill()
            run.communicate(timeout=20)
            assert run.returncode == -signal.SIGKILL
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_a_terminated_command_leaves_no_part_of_a_file(tmp_path):
    (corpus := tmp_path / "corpus.gz").write_bytes(gzip.compress("打開台灯\n".encode() * 100_000) * 500)
    (output := tmp_path / "output").mkdir()
    with subprocess.Popen([*RUNS["command"], output / "affected.csv", corpus], cwd=ROOT) as run:
        while run.poll() is None and not any(file.stat().st_size for file in output.iterdir()):
            time.sleep(0.05)
        run.terminate()
    assert (run.returncode, [*output.iterdir()]) == (128 + signal.SIGTERM, [])


def test_a_worker_that_dies_is_not_taken_for_a_failed_gate(monkeypatch, capsys, write):
    monkeypatch.setattr(
        corpus_commands, "process_pool", lambda count, *_: ProcessPoolExecutor(count, None, os._exit, (1,))
    )
    assert main(["coverage", "--scheme", "cjkchar", "--jobs", "2", str(write("你好\n" * 500_000))]) == 2
    assert "fewer --jobs" in capsys.readouterr().err
