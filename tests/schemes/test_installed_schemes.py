"""Schemes from other packages. Each test starts a new Python, because they are looked for only once."""

import json
import os
import subprocess
import sys

import pytest

from tests.common import ROOT
from tests.manual import blocks

OUTSIDE = """
from vocabscope import Scheme, scheme_named
from vocabscope.pipeline.parts.recogniser import Recogniser

class MyF5(scheme_named("f5")):
    name = "my-f5"

class MyWav2Vec2(scheme_named("wav2vec2")):
    name = "my-wav2vec2"

class Nameless(scheme_named("f5")):
    pass

class Raises(MyF5):
    name = "raises"

    def split(self, text):
        raise KeyError("tone")

class Unfinished(Scheme):
    name = "unfinished"

class Careless(Recogniser):
    priority = 10_000

    def recognise(self, folder, chosen):
        raise KeyError("careless")

class Faulty(MyF5):
    name, parts = "faulty", (Careless,)
"""
SOUND = ["letters = my_letters:Letters", "my-f5 = outside:MyF5"]
UNSOUND = {
    "absent = no_such_module:Scheme": "ModuleNotFoundError",
    "exits = exits:Scheme": "SystemExit",
    "plain = json:loads": "not a subclass",
    "nameless = outside:Nameless": "already has the name “f5”",
    "unfinished = outside:Unfinished": "toolkit, summary, on_unknown, split",
    "faulty = outside:Faulty": "careless",
}


@pytest.fixture
def python(tmp_path, write):
    """Runs code beside an installed package, in which the checkout has the name `vocabscope`, as under app.py."""
    write(OUTSIDE, "outside.py")
    write(
        next(block for block in blocks("docs/own-tokenizer.md", "python") if "class Letters" in block), "my_letters.py"
    )
    write("print('noise'); raise SystemExit(1)", "exits.py")
    write("<unk> 0\na 1\nb 2\n")
    (tmp_path / "outside-1.0.dist-info").mkdir()
    write("Name: outside\nVersion: 1.0\n", "outside-1.0.dist-info/METADATA")

    def python(code, entries=SOUND):
        write("\n".join(["[vocabscope.schemes]", *entries]), "outside-1.0.dist-info/entry_points.txt")
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
        command = [sys.executable, "-c", f"import app\n{code}"]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)

    return python


def command(*arguments):
    return f"from vocabscope.cli import main; assert main({arguments!r}) == 0\n"


@pytest.mark.parametrize("first", ["import outside", "vocabscope.SCHEME_NAMES", "vocabscope.Tokenizer('f5')"])
def test_a_subclass_of_a_built_in_scheme_has_every_part_in_any_order_of_import(python, first):
    done = python(f"""
import vocabscope
{first}
from vocabscope.pipeline.parts import builder, decoder, extender, loader, matcher, recogniser, splitter
kinds = builder.Builder, decoder.Decoder, extender.Extender, loader.Loader, matcher.Matcher, recogniser.Recogniser
mine = [vocabscope.scheme_named("my-f5").declared(kind) for kind in (*kinds, splitter.Splitter)]
assert all(mine) and mine == [vocabscope.scheme_named("f5").declared(kind) for kind in (*kinds, splitter.Splitter)]
assert vocabscope.Tokenizer("my-f5").encode("ab").ids == vocabscope.Tokenizer("f5").encode("ab").ids
print(*vocabscope.SCHEME_NAMES[-2:])
""")
    assert (done.stdout, done.stderr) == ("letters my-f5\n", "")


def test_a_scheme_that_cannot_be_used_is_named_and_breaks_nothing_else(python):
    done = python(command("encode", "--scheme=letters", "--model=tokens.txt", "--json", "Ab"), [*UNSOUND, *SOUND])
    assert json.loads(done.stdout)["ids"] == [1, 2]
    warnings = [line for line in done.stderr.splitlines() if "is left out" in line]
    for entry, said in UNSOUND.items():
        assert any(said in line and entry.split()[0].replace("faulty", "Careless") in line for line in warnings)


def test_a_subclass_takes_its_settings_from_the_models_config(python, write, tmp_path):
    (tmp_path / "model").mkdir()
    write('{"<pad>": 0, "<unk>": 1, "|": 2, "A": 3}', "model/vocab.json")
    write('{"tokenizer_class": "Wav2Vec2CTCTokenizer", "do_lower_case": true}', "model/tokenizer_config.json")
    done = python(command("encode", "--scheme=my-wav2vec2", "--model=model", "--json", "a"), ["w = outside:MyWav2Vec2"])
    assert json.loads(done.stdout)["ids"] == [3]


def test_a_built_in_scheme_starts_without_looking_for_others(python):
    code = command("encode", "--scheme=cjkchar", "--vocab=tokens.txt", "a")
    assert python(f"{code}import sys; print('outside' in sys.modules)").stdout.endswith("False\n")


@pytest.mark.slow
def test_the_page_and_the_http_api_offer_installed_schemes(python):
    done = python("""
import json
from vocabscope.web import api, page
from vocabscope.web.store import Store
from vocabscope.web.workspace import SAMPLES
state = {"text": "ab", f"{SAMPLES.id}:show/my-f5": "true", f"{SAMPLES.id}:show/letters": "true"}
shown = str(page.answer(Store(), json.dumps({"state": state})))
print('data-scheme="my-f5"' in shown, "letters has no sample vocab" in shown, api.encode("ab", "my-f5")["outcome"])
""")
    assert done.stdout == "True True ok\n"


def test_a_second_entry_for_one_class_is_named(python):
    done = python("import vocabscope; vocabscope.SCHEME_NAMES", [*SOUND, "other = my_letters:Letters"])
    assert "already has the name “letters”" in done.stderr


def test_an_exception_in_split_is_the_outcome_error(python):
    done = python(command("encode", "--scheme=raises", "--vocab=tokens.txt", "--json", "a"), ["r = outside:Raises"])
    result = json.loads(done.stdout)
    assert (result["outcome"], result["problems"][0]["cause"]) == ("error", "exception")
    assert "KeyError: 'tone'" in result["verdict"]
