"""Installs the project from a wheel and from a git URL, and uses each from outside the checkout.

python -m tests.installed FOLDER. Not part of pytest, since building fetches setuptools.
"""

import json
import site
import subprocess
import sys
import venv
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.harness import chromium, serving
from tests.common import ROOT
from toolkit import SCHEME_NAMES


def run(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def install(source, folder):
    """A new environment that borrows this one's dependencies, but not its editable project."""
    venv.create(folder)
    run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--no-deps", source)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    assert (packages / "toolkit/py.typed").exists()
    (own := folder / "own/toolkit").mkdir(parents=True)
    (own / "__init__.py").write_text("")
    (own.parent / "vocab.py").write_text("")
    assert run(folder / "bin/python", "-m", "vocabscope", "encode", "--scheme=cjkchar", "A", cwd=own.parent)
    assert run(folder / "bin/python", "-c", "import toolkit; print(toolkit.__file__)", cwd=folder).startswith(
        str(folder)
    )


def use(folder):
    command = str(folder / "bin/vocabscope")
    results = map(json.loads, run(command, "encode", "--json", "HI", cwd=folder).splitlines())
    assert tuple(result["scheme"] for result in results if result["tokens"]) == SCHEME_NAMES
    with serving([command, "serve"], cwd=folder) as address, chromium() as browser:
        (page := browser.new_page()).goto(address)
        expect(page.locator("[data-status]").first).to_have_css("text-align", "center", timeout=60_000)


if __name__ == "__main__":
    work = Path(sys.argv[1]).resolve()
    run(sys.executable, "-m", "build", "--outdir", work / "dist")
    for name, source in {"wheel": next(work.glob("dist/*.whl")), "git": f"git+{ROOT.as_uri()}"}.items():
        install(source, work / name)
        use(work / name)
        print(f"installed from {name}: encode and serve work")
