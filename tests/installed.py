"""Installs the project in each way that a user can, and uses it from outside the checkout.

Run `python -m tests.installed FOLDER`. It is not part of pytest, because building fetches setuptools.
"""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.harness import chromium, serving
from tests.common import ROOT
from tests.web.actions import drop_corpus, measure
from toolkit import SCHEME_NAMES

_FIND_NAMES = """
from importlib.util import find_spec
print(*filter(find_spec, ["vocabscope", "toolkit", "vocab", "app", "tests", "benchmarks"]))
"""
_BESIDE_OWN_MODULES = """
import toolkit, vocab, vocabscope
print(toolkit.OWNER, vocab.OWNER, vocabscope.Tokenizer("bpe").encode("HI").outcome)
"""


def run(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy_checkout(folder):
    """A copy has none of the files that an earlier build left, and the checkout gains none."""
    for name in run("git", "ls-files", "-z").split("\0")[:-1]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return folder


def new_environment(folder):
    """It borrows this environment's dependencies, but not its editable project."""
    venv.create(folder)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    assert run(folder / "bin/python", "-c", _FIND_NAMES, cwd=folder).split() == []
    return packages


def check_files(packages):
    for name in run("git", "ls-files", "toolkit", "vocab").splitlines():
        assert (packages / "vocabscope" / name.removeprefix("toolkit/")).exists(), f"{name} is not installed"


def check_names(folder):
    python = folder / "bin/python"
    assert run(python, "-c", _FIND_NAMES, cwd=folder).split() == ["vocabscope"]
    (own := folder / "own/toolkit").mkdir(parents=True)
    for module in (own / "__init__.py", own.parent / "vocab.py"):
        module.write_text("OWNER = 'user'")
    assert run(python, "-c", _BESIDE_OWN_MODULES, cwd=own.parent).split() == ["user", "user", "ok"]
    assert "cjkchar" in run(python, "-m", "vocabscope", "encode", "--scheme=cjkchar", "A", cwd=own.parent)


def check_command(folder):
    results = map(json.loads, run(folder / "bin/vocabscope", "encode", "--json", "HI", cwd=folder).splitlines())
    assert tuple(result["scheme"] for result in results if result["tokens"]) == SCHEME_NAMES


def check_page(command, folder):
    """The page measures a corpus in worker processes, which must find the package too."""
    (corpus := folder / "corpus.txt").write_text("打開台灯\n", "utf-8")
    with serving(command, cwd=folder) as address, chromium() as browser:
        (page := browser.new_page()).goto(address)
        expect(page.locator("[data-status]").first).to_have_css("text-align", "center")
        drop_corpus(page, corpus)
        measure(page)


def main(work):
    os.environ.pop("PYTHONPATH", None)
    expect.set_options(timeout=60_000)
    run(sys.executable, "-m", "build", "--outdir", work / "dist", copy_checkout(work / "built"))
    sources = {
        "wheel": [next(work.glob("dist/*.whl"))],
        "sdist": [next(work.glob("dist/*.tar.gz"))],
        "git": [f"git+{ROOT.as_uri()}"],
        "editable": ["--editable", copy_checkout(work / "edited")],
    }
    for name, source in sources.items():
        packages = new_environment(folder := work / name)
        run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--no-deps", *source)
        if name != "editable":
            check_files(packages)
        check_names(folder)
        check_command(folder)
        print(f"{name}: the one name vocabscope is installed, and it works")
    # The sdist and the git URL have installed the same files as the wheel.
    check_page([work / "wheel/bin/vocabscope", "serve"], work / "wheel")
    new_environment(work / "bare")
    check_page([work / "bare/bin/python", "app.py"], copy_checkout(work / "checkout"))
    print("The page runs from the wheel, and from a checkout that is not installed.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
