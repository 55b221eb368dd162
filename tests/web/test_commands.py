"""The copied command, run by a real shell in the folder of the files, gives what the page shows."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from .actions import download, drop_corpus, measure, open_tab, type_text, upload

VOCAB = "<blk> 0\n<unk> 1\n你 2\n好 3\n开 4\n"


def run_copied(page, folder, holding):
    button = page.get_by_text("Copy as command").first
    expect(page.locator(f".command[data-copy*={json.dumps(holding, ensure_ascii=False)}]").first).to_be_visible()
    script = f'vocabscope() {{ {shlex.quote(sys.executable)} -m toolkit "$@" --json; }}\n'
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = ["sh", "-ec", script + button.get_attribute("data-copy")]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_tab_gives_its_command_and_its_report(page, write, tmp_path):
    upload(page, write(VOCAB, "my 'own' tokens.txt"))
    for text in ("你好 it's $HOME", "-你開\n好"):
        type_text(page, text)
        results = run_copied(page, tmp_path, text[:2])
        shown = [json.loads(line) for line in download(page, "#download-results").splitlines()]
        assert shown
        assert [(each["text"], each["scheme"], each["ids"]) for each in results] == [
            (each["text"], each["scheme"], each["ids"]) for each in shown
        ]
    assert "-你開" in download(page, "#report-compare")

    open_tab(page, "Vocab")
    assert run_copied(page, tmp_path, "check")[0]["size"] == 5
    assert "5 entries" in download(page, "#report-vocab")

    open_tab(page, "Decode")
    page.fill("#ids textarea", "[2, 3]")
    assert run_copied(page, tmp_path, "[2, 3]")[0]["detokenized"] == "你好"

    open_tab(page, "Keywords")
    page.fill("#keywords textarea", "你好 :2.0")
    (keyword,) = run_copied(page, tmp_path, "你好 :2.0")
    assert keyword["output"] + "\n" == download(page, "#download-keywords")


def test_each_step_gives_its_command(page, write, tmp_path):
    upload(page, write(VOCAB))
    drop_corpus(page, write("你好\n你開\n", "my corpus.txt"))
    assert run_copied(page, tmp_path, "coverage")[0]["lines"] == 2
    measure(page)
    report = download(page, "#report-measure")
    assert "my corpus.txt" in report
    assert "<button" not in report

    page.click("#step-mend")
    run_copied(page, tmp_path, "vocabscope fix")
    page.click("#mend")
    mended = download(page, '[data-action="download-mend"][value="mended-my corpus.txt"]')
    assert (tmp_path / "mended-my corpus.txt").read_text("utf-8") == mended
    assert "开" in mended

    page.click("#step-build")
    run_copied(page, tmp_path, "vocabscope build")
    assert any("你" in path.read_text("utf-8") for path in (tmp_path / "new-vocab").iterdir())
