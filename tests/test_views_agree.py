"""Every view says the same of the same input, for every scheme and every kind of model."""

import json
import random
import re
import shlex
import shutil
from html import unescape

import pytest
from gradio import FileData

from tests.common import SAMPLES
from tests.files.shipping import onnx_bytes
from tests.folders import WAV2VEC2, write_folder
from toolkit import Tokenizer, html_report, open_model
from toolkit.schemes import SCHEMES
from toolkit.web import api, page
from toolkit.web.store import Store

WORDS = ["你好", "打开", "開", "A", "ab", "HELLO", "world", "7", "é", "ж", "，", "."]
TOKENS = "<blank> 0\n<unk> 1\n" + "".join(
    f"{char} {id}\n" for id, char in enumerate("打开你好我们今天一起去北京看电影", 2)
)
MODELS = {
    "known": WAV2VEC2,
    "voice with a step that we do not run": {
        "voice.onnx": onnx_bytes(model_type="vits", comment="icefall", language="English"),
        "tokens.txt": "_ 0\na 1\nb 2\n  3\n",
        "lexicon.txt": "ab a b\nba b a\n",
        "number.fst": b"\xd6\xfd\xb2\x7e",
    },
    "bare": {"tokens.txt": TOKENS},
    "duplicate": {"tokens.txt": TOKENS + "打 18\n"},
    "saved on Windows": {"tokens.txt": "\ufeff" + TOKENS.replace("\n", "\r\n")},
    "BPE model": {"bpe.model": (SAMPLES / "bpe.model").read_bytes()},
    "dictionary": {"words.dict": "ab AE1 B\nworld W ER1 L D\nhello HH AH0 L OW1\n"},
}


def line_for(seed):
    return " ".join(random.Random(seed).sample(WORDS, 3))


def words_of(html):
    return unescape(re.sub("<[^>]*>", "", html))


def assert_views_agree(cli, tmp_path, tokenizer, flags, text):
    """`flags` give the command line the same tokenizer, as the first of those that it uses."""
    result, basis = tokenizer.encode(text), tokenizer.basis
    assert cli("encode", text, *flags, "--json").json[0] == json.loads(json.dumps(result.as_json()))
    assert set(basis.statements) <= set(result.rests_on.statements)
    assert basis.is_sound or "encodes the whole line" not in result.verdict
    printed = cli("encode", text, *flags, "--strict")
    assert printed.status == 1 or (basis.is_sound and result.outcome == "ok")
    for view in (printed.out, words_of(html_report([tokenizer], lines=[text])), words_of(result._repr_html_())):
        assert_says(view, [result.verdict, *result.rests_on.statements])

    (corpus := tmp_path / "corpus.txt").write_text(f"{text}\n", "utf-8")
    flags = (*flags, "--layout", "plain")
    for verb, output in (("coverage", []), ("fix", [tmp_path / "fixed.txt"]), ("extend", [tmp_path / "new"])):
        done = cli(verb, corpus, *output, *flags, "--json", "--strict")
        if done.status == 2 and verb != "coverage":  # Not every model can be mended for, or extended.
            continue
        report = done.json[0]
        assert {key: report[key] for key in basis.as_json()} == basis.as_json()
        assert done.status == 1 or basis.is_sound
        if verb == "coverage":
            assert report["lines_affected"] == (result.outcome != "ok")
            shown = cli(verb, corpus, *flags, "--report", tmp_path / "report.html").out
            assert_says(shown, basis.statements)
            assert_says(words_of((tmp_path / "report.html").read_text("utf-8")), basis.statements)
    if result.ids:
        (decoded, *_) = cli("decode", " ".join(map(str, result.ids)), *flags[:-2], "--json").json
        assert (decoded["basis"], decoded["load"]) == (basis.kind, basis.as_json()["load"])


def assert_says(view, statements):
    # A terminal wraps long lines, HTML shows code without backticks, and a notebook cuts long messages.
    def squeezed(text):
        return re.sub(r"[\s`]", "", text)

    assert [each for each in statements if squeezed(each)[:300] not in squeezed(view)] == []


@pytest.mark.slow
@pytest.mark.parametrize("has_duplicate", [False, True])
@pytest.mark.parametrize("name", SCHEMES)
def test_every_scheme(cli, tmp_path, name, has_duplicate):
    paths = {role: SAMPLES / file for role, file in SCHEMES[name].samples.items() if has_duplicate}
    if paths and (sample := paths["vocab"]).suffix == ".txt":
        paths["vocab"] = tmp_path / sample.name
        paths["vocab"].write_bytes(sample.read_bytes() + sample.read_bytes().splitlines(keepends=True)[-1])
    flags = [part for role, path in paths.items() for part in (f"--{role.replace('_', '-')}", path)]
    assert_views_agree(cli, tmp_path, Tokenizer(name, open_model(**paths)), [*flags, "--scheme", name], line_for(name))


@pytest.fixture(params=MODELS)
def folder(request, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADIO_TEMP_DIR", str(tmp_path))
    files = MODELS[request.param]
    folder = write_folder(tmp_path / "m", {name: each for name, each in files.items() if not isinstance(each, bytes)})
    for name in files.keys() - {path.name for path in folder.iterdir()}:
        (folder / name).write_bytes(files[name])
    return folder


@pytest.mark.parametrize("seed", range(2))
def test_every_kind_of_model(cli, tmp_path, folder, seed):
    model = open_model(folder)
    name = model.schemes("coverage")[0]
    is_guess = name == model.schemes()[0] and seed == 0
    flags = ["--model", folder] + ["--scheme", name] * (not is_guess)
    assert_views_agree(cli, tmp_path, Tokenizer(name, model, is_guess=is_guess), flags, line_for(seed))


def test_the_page_its_command_and_its_endpoint(cli, tmp_path, folder, monkeypatch):
    store, state = Store(), {"text": line_for(3)}

    def ask(action=None, value=""):
        reply = page.answer(store, json.dumps({"state": state, "action": action, "value": value}))
        state.update(reply["changes"])
        return reply

    monkeypatch.setattr("toolkit.web.background.scheme_is_ready", lambda _: True)
    html = ask("add-files", json.dumps([[str(path), f"m/{path.name}"] for path in folder.iterdir()]))["html"]
    shown = [json.loads(line) for line in ask("download-results")["download"]["text"].splitlines()]
    copied = unescape(re.search('data-copy="(vocabscope encode [^"]*)"', html)[1])
    monkeypatch.chdir(tmp_path)
    assert cli(*shlex.split(copied)[1:], "--json").json == shown
    for each in shown:
        has_fault = each["load"] and each["load"]["verdict"] != "ok"
        assert_says(words_of(html), each["caveats"] + ([each["load"]["reason"]] if has_fault else []))

    archive = shutil.make_archive(str(tmp_path / "m"), "zip", folder)
    served = api.encode(state["text"], shown[0]["scheme"], model=FileData(path=archive))
    assert [served[key] for key in ("ids", "verdict", "load")] == [shown[0][key] for key in ("ids", "verdict", "load")]
