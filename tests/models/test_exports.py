import base64
import json

import pytest

from tests.folders import WAV2VEC2, write_folder
from tests.weights import WHISPER_TOKENS, ggml, tokenizer_json, whisper_list
from toolkit import InputError, Tokenizer, check, convert, diff, open_model, open_models

NONE = {"added": [], "removed": [], "moved": []}
BASE64 = "".join(f"{base64.b64encode(token).decode()} {id}\n" for id, token in enumerate(WHISPER_TOKENS))
CTRANSLATE2 = {"config.json": {"lang_ids": [263], "suppress_ids": []}, "model.bin": b"\x06\0\0\0"}
YUE = len(WHISPER_TOKENS) + 2 + 99


@pytest.fixture
def folder(tmp_path):
    return lambda name, files: write_folder(tmp_path / name, files)


@pytest.fixture
def original(folder):
    return folder("original", {"tokenizer.json": tokenizer_json(whisper_list())})


@pytest.mark.parametrize("files", [{"tokens.txt": BASE64}, {"ggml-tiny.bin": ggml()}], ids=["base64", "ggml"])
def test_one_vocab_in_two_spellings_has_no_difference(cli, original, folder, files):
    export = folder("export", files)
    for pair in ((original, export), (export, original)):
        done = cli("diff", *pair, "--strict", "--allow-append", "--json")
        [found] = done.json
        assert (done.status, found["only_appends"], {key: found[key] for key in NONE}) == (0, True, NONE)
        assert found["left_out"] == whisper_list()[len(WHISPER_TOKENS) :]
    done = cli("diff", original, export, "--strict")
    assert (done.status, "157 special tokens are in only one of the files" in done.out) == (0, True)


def test_a_real_difference_between_two_spellings_is_found(original, write):
    tokens = [*WHISPER_TOKENS[:256], b"he", b" t", b" thy"]
    assert diff(open_model(original), open_model(write(ggml(tokens), "ggml.bin"))) == {
        "added": ["Ġthy"],
        "removed": ["Ġthe", "ä½", "ä½ł"],
        "moved": [{"text": "Ġt", "from": 256, "to": 257}, {"text": "he", "from": 257, "to": 256}],
    }


def test_a_vocab_of_byte_letters_is_converted_to_base64_by_its_bytes(original):
    assert convert(open_model(original), "base64").text.startswith(BASE64)


@pytest.mark.parametrize(
    ("export", "removed", "respelled"),
    [
        ("<blk> 0\n<unk> 1\n▁ 2\nA 3\nB 4\n", [], 3),
        ("<unk> 0\n<blk> 1\n| 2\nA 3\nB 4\n", ["[PAD]", "[UNK]"], 0),
        ("[PAD] 0\n[UNK] 1\n| 2\nA 3\n", ["B"], 0),
    ],
)
def test_another_name_for_the_blank_is_no_difference_at_the_same_id(folder, write, export, removed, respelled):
    found = diff(open_model(folder("m", WAV2VEC2)), open_model(write(export)))
    assert (found["removed"], len(found.respelled), found.differs) == (removed, respelled, bool(removed))


@pytest.mark.parametrize(
    ("old", "new", "removed"),
    [
        ('["a", "<sos/eos>"]', '["a"]', ["<sos/eos>"]),
        ('["a", "<blk>"]', "a 0\n", ["<blk>"]),
        ('["a", "<noise>", "b"]', "a 0\nb 2\n", ["<noise>"]),
    ],
)
def test_a_lost_special_token_is_a_difference_unless_an_export_may_leave_it_out(write, old, new, removed):
    assert diff(open_model(write(old, "old")), open_model(write(new, "new")))["removed"] == removed


def test_a_large_diff_is_given_as_runs(cli, original, write):
    newer = write(json.dumps(whisper_list(100, "<|nocaptions|>")), "vocabulary.json")
    assert cli("diff", original, newer).out.splitlines() == [
        "1 added, 0 removed, 56 moved",
        "+ <|yue|>",
        f"~ ids {YUE} to {YUE + 55} moved up by one, from “<|translate|>” to “<|0.98|>”",
    ]
    assert cli("diff", newer, original, "--json").json[0]["runs"] == [{"from": YUE + 1, "to": YUE, "count": 56}]


@pytest.mark.parametrize("name", ["vocabulary.json", "vocabulary.txt"])
def test_both_vocabs_of_an_export_are_read(cli, original, folder, name):
    def export(place, tokens):
        listed = tokens if name.endswith(".json") else "\n".join(tokens)
        return folder(place, CTRANSLATE2 | {"tokenizer.json": tokenizer_json(whisper_list()), name: listed})

    sound, shifted = export("sound", whisper_list(silence="<|nocaptions|>")), export("shifted", whisper_list(100))
    assert open_model(sound).identify().toolkit == "Whisper (CTranslate2)"
    assert (cli("check", sound, "--strict").status, cli("diff", original, sound, "--strict").status) == (0, 0)
    finding = check(open_model(shifted)).findings[0]
    assert (finding.code, finding.severity) == ("vocabs-disagree", "error")
    assert f"Id {YUE} is “<|translate|>” in tokenizer.json, but “<|yue|>” in {name}." in finding.message
    assert f"is “<|transcribe|>” in tokenizer.json, but “<|translate|>” in {name}." in finding.message
    found = diff(open_model(original), open_model(shifted))
    assert (found["added"], len(found["moved"]), found.findings) == (["<|yue|>"], 56, [finding])
    assert cli("diff", shifted, shifted, "--strict", "--allow-append").status == 1


@pytest.mark.parametrize(("languages", "is_sound"), [(99, True), (100, False)])
def test_an_export_of_large_v3_needs_its_own_tokenizer(folder, languages, is_sound):
    export = folder("m", CTRANSLATE2 | {"vocabulary.json": whisper_list(languages)})
    assert check(open_model(export)).is_sound == is_sound


@pytest.mark.parametrize(
    ("tokens", "first"),
    [
        ("<blk> 0\n<unk> 1\n 2\nA 3\nB 4\n", None),
        ("[PAD] 0\n[UNK] 1\n| 2\nB 3\nA 4\n", "Id 3 is “A” in vocab.json, but “B” in tokens.txt."),
        ("[PAD] 0\n[UNK] 1\n| 2\nA 3\n", "Id 4 is “B” in vocab.json, but no token in tokens.txt."),
        ("x 0\ny 1\nz 2\n", None),
    ],
)
def test_a_list_of_tokens_beside_the_vocab_must_agree_with_it(folder, tokens, first):
    findings = check(open_model(folder("m", WAV2VEC2 | {"tokens.txt": tokens}))).findings
    assert [first in each.message for each in findings] == ([True] if first else [])


def test_whisper_cpp_gives_ids_and_works_out_its_special_tokens(write, cli):
    filler = [b" %d" % number for number in range(50_257 - len(WHISPER_TOKENS))]
    older, newer = (write(ggml([*WHISPER_TOKENS, *filler], n), f"ggml-{n}.bin") for n in (51_865, 51_866))
    model = open_model(newer)
    assert (model.identify().toolkit, model.identify().output_size.value, check(model).findings) == (
        "whisper.cpp",
        51_866,
        [],
    )
    assert Tokenizer(None, model, {"task": "transcribe"}).encode("你").ids == [50_258, 50_360, 50_364, 260, 50_257]
    assert "ids 50,358 to 51,864 moved up by one" in cli("diff", older, newer).out
    assert [each.name.rpartition("/")[2] for each in open_models(older.parent)] == [older.name, newer.name]


@pytest.mark.parametrize(
    ("texts", "outputs", "start", "task"), [(50_257, 51_867, 50_258, 50_361), (50_256, 51_865, 50_258, 50_359)]
)
def test_whisper_cpp_takes_added_tokens_for_languages(write, texts, outputs, start, task):
    filler = [b" %d" % number for number in range(texts - len(WHISPER_TOKENS))]
    model = open_model(write(ggml([*WHISPER_TOKENS, *filler], outputs), "ggml.bin"))
    assert [model.files.vocab.id_of[f"<|{name}|>"] for name in ("startoftranscript", "transcribe")] == [start, task]
    said = {each.code: each.message for each in check(model).findings}
    assert ("size-mismatch" in said, "takes the others for languages" in said["model-file"]) == (False, True)


def test_an_export_may_not_leave_out_a_token_that_was_added_to_whisper(folder):
    files = {"tokenizer.json": tokenizer_json([*whisper_list(), "<laugh>"])}
    export = open_model(folder("export", CTRANSLATE2 | {"vocabulary.json": whisper_list()}))
    assert diff(open_model(folder("tuned", files)), export)["removed"] == ["<laugh>"]
    both = open_model(folder("both", CTRANSLATE2 | files | {"vocabulary.json": whisper_list()}))
    assert f"Id {len(whisper_list())} is “<laugh>” in tokenizer.json" in check(both).findings[0].message


def test_faster_whisper_never_writes_an_added_token(folder):
    export = open_model(folder("m", CTRANSLATE2 | {"vocabulary.json": [*whisper_list(), "Kubernetes"]}))
    finding = check(export).findings[0]
    assert (finding.severity, "“Kubernetes”, which was added" in finding.message) == ("warning", True)


def test_an_old_conversion_has_lost_its_bytes(original, write):
    model = open_model(write(ggml([each.decode(errors="replace").encode() for each in WHISPER_TOKENS]), "ggml.bin"))
    found = diff(open_model(original), model)
    assert (found["added"], len(found["removed"]), found["moved"]) == ([], 129, [])
    assert found.notes[0].startswith("129 of the removed tokens are only part of a character")
    assert ["old conversion" in each.message for each in check(model).findings] == [True]
    with pytest.raises(InputError, match="lost the bytes"):
        model.schemes()


def test_a_file_of_whisper_cpp_that_is_cut_short_is_refused(cli, write):
    done = cli("check", write(ggml()[:1500], "ggml-tiny.bin"))
    assert (done.status, "ggml-tiny.bin: this file of whisper.cpp is damaged" in done.err) == (2, True)
