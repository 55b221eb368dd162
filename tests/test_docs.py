"""The manual's examples run, and its tables agree with the code."""

import doctest
import os
import re
import subprocess
import sys

import pytest
import yaml

import toolkit
from tests.common import ROOT, SAMPLES
from tests.manual import blocks, text_of
from toolkit import limits
from toolkit.files.corpus.layouts import LAYOUTS
from toolkit.files.vocab.reader import FORMATS
from toolkit.models.vocabs import loaders_of
from toolkit.schemes import SCHEMES

PAGES = ["README.md", *sorted(page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md"))]
REQUIREMENTS = dict(line.split("==", 1) for line in (ROOT / "requirements.txt").read_text().splitlines())


def first_cells(page, heading):
    section = text_of(page).partition(f"# {heading}\n")[2].partition("\n#")[0]
    return re.findall(r"^\| `([^`]+)` \|", section, re.MULTILINE)


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("block", [block for page in PAGES for block in blocks(page, "console")], ids=lambda b: b[2:20])
def test_shell_examples(block, tmp_path):
    lines = block.splitlines(keepends=True)
    script = f'vocabscope() {{ "{sys.executable}" -m toolkit "$@"; }}\nexec 2>&1\n'
    script += "".join(line[2:] for line in lines if line.startswith("$ "))
    env = os.environ | {"TMPDIR": str(tmp_path)}
    printed = subprocess.run(["sh", "-c", script], cwd=ROOT, env=env, capture_output=True).stdout.decode()
    expected = "".join(line for line in lines if not line.startswith("$ "))
    assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


def test_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = doctest.DocTestParser().get_doctest("".join(blocks("docs/python.md", "pycon")), {}, "python", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > failed == 0


@pytest.mark.parametrize("name", toolkit.__all__)
def test_each_public_name_has_an_example_that_runs(monkeypatch, name):
    monkeypatch.chdir(ROOT)
    public, runner = getattr(toolkit, name), doctest.DocTestRunner()
    if name not in ("SCHEME_NAMES", "InputError"):
        for examples in doctest.DocTestFinder().find(
            public, name, globs={n: getattr(toolkit, n) for n in toolkit.__all__}
        ):
            runner.run(examples)
        assert runner.tries > runner.failures == 0


def test_the_tables_list_what_the_code_has():
    assert first_cells("docs/schemes.md", "Schemes") == [*SCHEMES]
    settings = re.findall(r"^\| `(\S+)` \| `([a-z-]+)` \|", "".join(map(text_of, PAGES)), re.MULTILINE)
    declared = {(name, setting.name) for name, scheme in SCHEMES.items() for setting in scheme.settings}
    assert {row for row in settings if row[0] in SCHEMES} == declared
    assert [scheme.name for scheme in SCHEMES.values()] == [*SCHEMES]
    assert first_cells("docs/formats.md", "Vocabs") == [*FORMATS]
    assert first_cells("docs/formats.md", "Corpora") == [*LAYOUTS]
    loaders = loaders_of(SCHEMES.values())
    assert set(first_cells("docs/formats.md", "What `check` finds")[-len(loaders) :]) == set(loaders)


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper() and name != "MB"])
def test_each_limit_is_stated(name):
    value, unit = getattr(limits, name), name.rpartition("_")[2]
    stated = {"BYTES": f"{value // limits.MB:,} MB", "SECONDS": f"{value // 60} minutes"}.get(unit, f" {value:,} ")
    assert stated in text_of("docs/formats.md").partition("## Limits")[2] + text_of("docs/hosting.md")


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", text_of(page))
    assert [target for target in targets if not ((ROOT / page).parent / target).exists()] == []


def test_the_front_matter_agrees_with_the_pins():
    space = yaml.safe_load(text_of("README.md").split("---\n")[1])
    assert (space["sdk"], space["sdk_version"]) == ("gradio", REQUIREMENTS["gradio"])
    assert (ROOT / space["app_file"]).exists()
    assert f'requires-python = ">={space["python_version"]}"' in text_of("pyproject.toml")


def test_every_dependency_has_its_licence_named():
    assert [name for name in REQUIREMENTS if f"`{name}`" not in text_of("docs/hosting.md")] == []


def test_the_samples_are_small():
    assert sum(path.stat().st_size for path in SAMPLES.iterdir() if path.is_file()) < 2 * limits.MB


def test_the_package_imports_itself_relatively():
    """It is `toolkit` in a checkout and `vocabscope` when it is installed, so neither name would work in both."""
    absolute = re.compile(r"^\s*(from|import) (toolkit|vocabscope)\b", re.MULTILINE)
    assert [path for path in ROOT.glob("toolkit/**/*.py") if absolute.search(path.read_text("utf-8"))] == []
