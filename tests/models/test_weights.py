import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.files.shipping import tar_bytes, zip_bytes
from tests.folders import WAV2VEC2, write_folder
from tests.weights import ctc_weights, f5_weights, ggml, graph, safetensors, tokenizer_json, whisper_list
from toolkit import InputError, Tokenizer, check, diff, open_model
from toolkit.files.model.members import Member

TOKENS = "<blk> 0\n<unk> 1\n你 2\n好 3\n#0 4\n"
F5 = {"vocab.txt": " \na\nb\nni3\n"}
NEMO = {"m.yaml": "target: nemo.collections.asr.models.EncDecCTCModel\nlabels: [' ', a, b]\n"}
PARAFORMER = {"config.yaml": "tokenizer: CharTokenizer\n", "tokens.json": ["<blank>", "<s>", "</s>", "你", "<unk>"]}
WENET = {"train.yaml": "is_json_cmvn: true\noutput_dim: 4\n", "units.txt": "<blank> 0\n<unk> 1\n你 2\n<sos/eos> 3\n"}


@pytest.fixture
def model(tmp_path):
    return lambda files, name="m": open_model(write_folder(tmp_path / name, files))


def alarms(model, **options):
    return [(each.code, each.message) for each in check(model, **options).findings if each.severity != "info"]


def scores(name, size, *inputs, **metadata):
    return graph({name: ["batch", "frames", size]}, inputs or ["x"], **metadata)


# The size that fits, the tensor, and the model's files for a size.
LAYERS = {
    "wav2vec2": (5, "lm_head.weight", lambda n: WAV2VEC2 | {"model.safetensors": ctc_weights(n)}),
    "shards": (
        5,
        "lm_head.weight",
        lambda n: (
            WAV2VEC2
            | {
                "model-00001-of-00002.safetensors": safetensors({"wav2vec2.norm.weight": (8,)}),
                "model-00002-of-00002.safetensors": safetensors({"lm_head.weight": (n, 8)}),
            }
        ),
    ),
    "optimum": (5, "logits", lambda n: WAV2VEC2 | {"onnx/model.onnx": scores("logits", n)}),
    "bare export": (4, "logits", lambda n: {"tokens.txt": TOKENS, "m.onnx": scores("logits", n, "input_values")}),
    "f5": (5, "text_embed.weight", lambda n: F5 | {"model_100.safetensors": f5_weights(n)}),
    "nemo": (4, "logprobs", lambda n: NEMO | {"model.onnx": scores("logprobs", n)}),
    "icefall ctc": (
        4,
        "log_probs",
        lambda n: {"tokens.txt": TOKENS, "m.onnx": scores("log_probs", n, model_type="zipformer2_ctc")},
    ),
    "icefall transducer": (
        4,
        "logit",
        lambda n: {
            "tokens.txt": TOKENS,
            "encoder.onnx": scores("encoder_out", 512, model_type="zipformer2"),
            "joiner.onnx": graph({"logit": ["N", n]}, ["encoder_out", "decoder_out"]),
        },
    ),
    "paraformer": (
        5,
        "logits",
        lambda n: PARAFORMER | {"model.onnx": graph({"logits": [1, "t", n], "token_num": [1]})},
    ),
    "wenet": (4, "probs", lambda n: WENET | {"ctc.onnx": scores("probs", n, "hidden")}),
}


@pytest.mark.parametrize("kind", LAYERS)
def test_a_layer_that_fits_passes_and_one_that_does_not_is_named(model, kind):
    size, tensor, files = LAYERS[kind]
    sound, short = model(files(size)), model(files(size - 1), "short")
    assert (alarms(sound), sound.identify().output_size.value, check(sound).model_size) == ([], size, size)
    [(code, said)] = alarms(short)
    assert code == "size-mismatch"
    assert f"{tensor} has the size {size - 1}." in said
    assert "needs 1 more row" in said


@pytest.mark.parametrize(
    "files",
    [
        WAV2VEC2 | {"emotions.onnx": graph({"logits": ["batch", 8]})},
        WAV2VEC2 | {"model.onnx": scores("logits", "symbolic")},
        WAV2VEC2 | {"model.onnx": scores("logits", -1)},
        WAV2VEC2 | {"model.safetensors": safetensors({"wav2vec2.norm.weight": (8,), "project_q.weight": (9, 8)})},
        PARAFORMER | {"vad.onnx": scores("logits", 248)},
        {"tokens.txt": TOKENS, "model.onnx": scores("logits", 6), "lm.safetensors": ctc_weights(9, family="gpt")},
    ],
)
def test_nothing_is_said_of_a_layer_that_is_not_known(model, files):
    opened = model(files)
    assert alarms(opened) == []
    assert getattr(opened.identify().output_size, "origin", "config.json") == "config.json"


def test_a_config_that_contradicts_the_weights_is_an_error_unless_they_are_an_export(model):
    files = WAV2VEC2 | {"config.json": {"model_type": "wav2vec2", "vocab_size": 7}}
    [(code, said)] = alarms(model(files | {"model.safetensors": ctc_weights(5)}))
    assert (code, "config.json states the size 7" in said, "write 5 there" in said) == ("size-mismatch", True, True)
    assert alarms(model(files | {"model.onnx": scores("logits", 5)}, "export")) == []


def test_a_stale_export_is_found_beside_a_sound_checkpoint(model):
    opened = model(WAV2VEC2 | {"model.onnx": scores("logits", 4), "model.safetensors": ctc_weights(5)})
    assert opened.identify().output_size == (5, "model.safetensors")
    [(_, said)] = alarms(opened)
    assert said.startswith("In model.onnx") and "fits model.safetensors" in said and "more row" not in said
    assert alarms(opened, model_size=5) == [("size-mismatch", said)]


@pytest.mark.parametrize(("rows", "given", "count"), [(5, 5, 0), (4, 5, 1), (4, 4, 1), (5, 9, 1), (4, 9, 2)])
def test_a_size_that_is_given_never_hides_the_weights(model, rows, given, count):
    assert len(alarms(model(WAV2VEC2 | {"model.safetensors": ctc_weights(rows)}), model_size=given)) == count


def test_each_language_is_checked_against_its_own_adapter(model):
    vocabs = {"eng": WAV2VEC2["vocab.json"], "deu": WAV2VEC2["vocab.json"] | {"Ä": 5}}
    opened = model(
        WAV2VEC2
        | {"vocab.json": vocabs, "tokenizer_config.json": WAV2VEC2["tokenizer_config.json"] | {"target_lang": "eng"}}
        | {"model.safetensors": ctc_weights(5), "adapter.eng.safetensors": ctc_weights(5)}
        | {"adapter.deu.safetensors": ctc_weights(6)}
    )
    german = opened.choosing(settings={"target-lang": "deu"})
    assert (alarms(opened), alarms(german)) == ([], [])
    assert german.identify().output_size == (6, "adapter.deu.safetensors")
    assert check(german).notes[-1].endswith("2 languages. Only that of “deu” was looked at.")
    assert diff(opened, opened).notes == check(opened).notes[-1:]


@pytest.mark.parametrize(
    ("weights", "last"),
    [
        (
            {"model.safetensors": ctc_weights(5)},
            "fits model.safetensors, where lm_head.weight has the size 5. Weights do not show the order",
        ),
        ({"model.onnx": scores("scores", 9)}, "was not compared with model.onnx"),
        ({}, "not compared with any weights"),
    ],
)
def test_a_pass_says_what_was_compared(model, weights, last):
    assert last in check(model(WAV2VEC2 | weights)).notes[-1]


def test_a_size_that_is_given_keeps_the_note_on_the_weights(model):
    opened = model(WAV2VEC2 | {"model.safetensors": ctc_weights(5)})
    assert "fits model.safetensors" in check(opened, model_size=5).notes[-1]


def test_a_size_that_is_given_is_not_taken_for_a_fact(model):
    [(_, said)] = alarms(model(WAV2VEC2 | {"model.safetensors": ctc_weights(5)}), model_size=9)
    assert said.startswith("The model is said to have 9 outputs.")


def test_a_recogniser_with_two_tokens_for_one_id_is_not_sound(model):
    report = check(model(WAV2VEC2 | {"vocab.json": WAV2VEC2["vocab.json"] | {"Ж": 4}}))
    assert ([(each.code, each.severity) for each in report.findings], report.is_sound) == (
        [("shared-id", "warning")],
        False,
    )


def test_a_mismatch_is_never_said_to_fit(model):
    assert check(model(WAV2VEC2 | {"model.safetensors": ctc_weights(5), "a.onnx": scores("logits", 4)})).notes == []


def test_an_extended_model_in_a_subfolder_is_another_model(model):
    inner = {"new/vocab.json": WAV2VEC2["vocab.json"] | {"Ж": 5}, "new/model.safetensors": ctc_weights(6)}
    assert alarms(model(WAV2VEC2 | inner | {"model.safetensors": ctc_weights(5)})) == []
    assert len(alarms(model(WAV2VEC2 | inner | {"new/vocab.json": WAV2VEC2["vocab.json"]}, "copied"))) == 1


@pytest.mark.parametrize(("blank", "count"), [(0, 0), (3, 1)])
def test_training_and_decoding_must_take_the_same_blank(model, blank, count):
    found = alarms(model(WAV2VEC2 | {"config.json": WAV2VEC2["config.json"] | {"pad_token_id": blank}}))
    assert ["Training takes id 3 as the blank" in said for _, said in found] == [True] * count


def test_a_checkpoint_that_gets_only_its_vocab_still_lacks_its_blank(tmp_path, write):
    config = WAV2VEC2["config.json"] | {"pad_token_id": 0, "vocab_size": 7}
    folder = write_folder(tmp_path / "checkpoint-5", {"config.json": config, "model.safetensors": ctc_weights(7)})
    with pytest.raises(InputError, match=r"such as tokenizer_config\.json"):
        check(open_model(folder))
    opened = open_model(folder, vocab=write(json.dumps(WAV2VEC2["vocab.json"]), "vocab.json"))
    [(_, said)] = alarms(opened)
    assert ("Decoding takes “<pad>”, which is id 8" in said, opened.schemes()) == (True, ["wav2vec2"])


@pytest.mark.parametrize(("rows", "count"), [(1_869, 0), (1_920, 0), (1_870, 1), (1_984, 1)])
def test_whisper_may_be_padded_to_a_multiple_of_64(model, rows, count):
    files = {"tokenizer.json": tokenizer_json(whisper_list()), "config.json": {"model_type": "whisper"}}
    assert len(alarms(model(files | {"model.safetensors": safetensors({"proj_out.weight": (rows, 2)})}))) == count


@pytest.mark.parametrize(
    ("files", "scheme"),
    [
        (F5 | {"model.safetensors": f5_weights(5)}, "f5"),
        ({"vocab.json": WAV2VEC2["vocab.json"], "model.safetensors": ctc_weights(5, family="hubert")}, "wav2vec2"),
    ],
)
def test_the_names_of_tensors_show_the_toolkit(model, files, scheme):
    identity = model(files).identify()
    assert (identity.scheme, identity.certain, "weight" in identity.evidence[0]) == (scheme, True, True)


def test_a_config_overrules_the_names_of_tensors(model):
    config = {"tokenizer_config.json": {"tokenizer_class": "Wav2Vec2PhonemeCTCTokenizer"}}
    assert model(WAV2VEC2 | config | {"model.safetensors": ctc_weights(5)}).identify().scheme is None


@pytest.mark.parametrize("name", ["pytorch_model.bin", "epoch-9.pt"])
def test_a_pickle_is_not_opened_and_the_result_says_so(model, tmp_path, name):
    opened = model(WAV2VEC2 | {name: f"cos\nmkdir\n(V{tmp_path / 'ran'}\ntR."})
    report = check(opened)
    assert [(each.code, each.severity) for each in report.findings] == [("size-not-read", "info")]
    assert f"The size was not read from {name}" in opened.identify().evidence[-1]
    assert (report.is_sound, (tmp_path / "ran").exists()) == (True, False)


def _with_header(header, data=b""):
    return len(header).to_bytes(8, "little") + header + data


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (ctc_weights(5)[:-1], "damaged or cut short"),
        (ctc_weights(5)[:20], "damaged or cut short"),
        (b"", "damaged or cut short"),
        (b"\xff" * 8 + b"{}", "damaged or cut short"),
        (_with_header(b'{"a": 5}'), "damaged or cut short"),
        (_with_header(b'{"a":' + b"[" * 100_000), "damaged or cut short"),
        (_with_header(b'{"a": {"dtype": "F32", "shape": ["1"], "data_offsets": [0, 4]}}', bytes(4)), "damaged"),
        (_with_header(b"{" + b" " * 10_000_000 + b"}"), "over the limit of 10 MB"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "Git LFS pointer"),
    ],
    ids=range(9),
)
def test_a_damaged_header_fails_the_check_and_leaves_the_ids_alone(model, data, problem):
    opened = model(WAV2VEC2 | {"model.safetensors": data})
    [(code, said)] = alarms(opened)
    assert (code, said.startswith("model.safetensors: "), problem in said) == ("model-file", True, True)
    result = Tokenizer(None, opened).encode("ab")
    assert (result.ids, result.as_json()["caveats"]) == ([3, 4], [])


@given(st.sampled_from(["a.safetensors", "a.onnx", "ggml.bin"]), st.integers(0, 400), st.binary(max_size=4))
def test_no_change_to_a_header_gives_more_than_a_refusal(name, at, patch):
    whole = {"a.safetensors": ctc_weights(5), "a.onnx": scores("logits", 5), "ggml.bin": ggml()}[name]
    try:
        header = Member.of_bytes(name, whole[:at] + patch + whole[at + 2 :]).header
    except InputError as error:
        assert str(error).startswith(name)
    else:
        assert header is None or all(type(n) is int and n >= 0 for shape in header.shapes.values() for n in shape)


@pytest.mark.parametrize("pack", [zip_bytes, lambda files: tar_bytes(files, "gz")])
def test_an_archive_gives_the_same_sizes(write, pack):
    files = {name: json.dumps(content).encode() for name, content in WAV2VEC2.items()}
    files |= {"model.safetensors": ctc_weights(4), "model.onnx": scores("logits", 3)}
    layers = open_model(write(pack(files), "m.zip")).weights.layers
    assert [(layer.tensor, layer.size) for layer in layers] == [("lm_head.weight", 4), ("logits", 3)]


def test_no_tensor_of_a_large_file_is_loaded(tmp_path):
    size = 2_000_000_000
    listed = {"lm_head.weight": {"dtype": "F32", "shape": [5, size // 20], "data_offsets": [0, size]}}
    folder = write_folder(tmp_path / "m", WAV2VEC2 | {"model.safetensors": _with_header(json.dumps(listed).encode())})
    with (folder / "model.safetensors").open("ab") as file:
        file.truncate(file.tell() + size)
    opened = open_model(folder)
    assert opened.schemes() == ["wav2vec2"]
    tracemalloc.start()
    found, (_, peak) = opened.output_size, tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (found, peak < 1_000_000) == ((5, "model.safetensors"), True)
