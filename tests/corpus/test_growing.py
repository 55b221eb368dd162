import json

import numpy as np
import pytest
from safetensors import deserialize, safe_open
from safetensors.numpy import load, load_file

from tests.files.shipping import zip_bytes
from tests.folders import WAV2VEC2, write_folder
from tests.weights import ctc_weights, f5_weights, graph, safetensors
from toolkit import InputError, Tokenizer, check, extend_vocab, open_model

EMBEDDING = "ema_model.transformer.text_embed.text_embed.weight"


@pytest.fixture
def extend(tmp_path):
    def run(files, lines=("ЖB", "ЯA"), **settings):
        tokenizer = Tokenizer(None, open_model(write_folder(tmp_path / "old", files)).choosing(settings=settings))
        return extend_vocab([*lines], tmp_path / "new", tokenizer)

    return run


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
def test_old_rows_keep_their_bytes_and_new_rows_never_win(extend, tmp_path, dtype):
    files = WAV2VEC2 | {"model.safetensors": ctc_weights(5, dtype), "processor_config.json": {"a": 1}}
    result = extend(files)
    old, new = load(files["model.safetensors"]), load_file(tmp_path / "new/model.safetensors")
    assert (result.code, result.file_names[-1], "processor_config.json" in result.files) == (
        None,
        "model.safetensors",
        True,
    )
    assert {name: len(each) for name, each in new.items()} == {
        "lm_head.weight": 7,
        "lm_head.bias": 7,
        "wav2vec2.norm.weight": 8,
    }
    assert all(new[name][: len(each)].tobytes() == each.tobytes() for name, each in old.items())
    frames = np.random.default_rng(1).normal(scale=30, size=(2_000, 8))
    scores = frames @ new["lm_head.weight"].T + new["lm_head.bias"]
    assert (scores[:, 5:].max(axis=1) < scores[:, :5].max(axis=1) - 9).all()
    assert safe_open(tmp_path / "new/model.safetensors", "numpy").metadata() == {"format": "pt"}
    assert check(open_model(tmp_path / "new")).findings == []


def test_bfloat16_grows_too(extend, tmp_path):
    data = ctc_weights(5, "f2")
    length = 8 + int.from_bytes(data[:8], "little")
    header = data[8:length].replace(b'"F16"', b'"BF16"')
    two = b"\x00\x40"
    extend(WAV2VEC2 | {"model.safetensors": len(header).to_bytes(8, "little") + header + two * 53})
    new = dict(deserialize((tmp_path / "new/model.safetensors").read_bytes()))
    minus_eight = b"\x00\xc1"
    assert (new["lm_head.weight"]["data"], new["lm_head.bias"]["data"]) == (two * 56, two * 5 + minus_eight * 2)


def test_every_shard_is_written_with_its_index(extend, tmp_path):
    first, second = "model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"
    index = {"metadata": {"total_size": 212, "total_parameters": 53}, "weight_map": {"lm_head.weight": second}}
    files = {
        first: safetensors({"wav2vec2.norm.weight": (8,), "lm_head.bias": (5,)}),
        second: safetensors({"lm_head.weight": (5, 8)}),
        "model.safetensors.index.json": index,
        "checkpoint-1/model.safetensors": ctc_weights(5),
    }
    extend(WAV2VEC2 | files)
    new = tmp_path / "new"
    shapes = {name: each.shape for shard in (first, second) for name, each in load_file(new / shard).items()}
    assert shapes == {"wav2vec2.norm.weight": (8,), "lm_head.bias": (7,), "lm_head.weight": (7, 8)}
    totals = {"total_size": 284, "total_parameters": 71}
    assert json.loads((new / "model.safetensors.index.json").read_text()) == index | {"metadata": totals}
    assert not (new / "checkpoint-1").exists()


def test_only_the_adapter_of_the_language_grows(extend, tmp_path):
    vocabs = {"eng": WAV2VEC2["vocab.json"], "deu": WAV2VEC2["vocab.json"] | {"C": 5}}
    files = WAV2VEC2 | {"vocab.json": vocabs, "model.safetensors": ctc_weights(5)}
    extend(files | {"adapter.deu.safetensors": ctc_weights(6)}, **{"target-lang": "deu"})
    assert (tmp_path / "new/model.safetensors").read_bytes() == files["model.safetensors"]
    assert load_file(tmp_path / "new/adapter.deu.safetensors")["lm_head.bias"].shape == (8,)
    assert json.loads((tmp_path / "new/config.json").read_text())["vocab_size"] == 5


def test_f5_keeps_its_filler_row(extend, tmp_path):
    result = extend({"vocab.txt": " \na\nb\n", "model_1.safetensors": f5_weights(4)}, ["aж"])
    old, new = load(f5_weights(4)), load_file(tmp_path / "new/model_1.safetensors")
    assert (result.added, new[EMBEDDING].shape, new["ema_model.other"].shape) == ({"ж": 3}, (5, 4), (4, 2))
    assert new[EMBEDDING][:4].tobytes() == old[EMBEDDING].tobytes()
    assert check(open_model(tmp_path / "new")).is_sound


def test_f5_has_no_row_for_a_token_after_a_duplicate(extend):
    with pytest.raises(InputError, match="would have no row"):
        extend({"vocab.txt": " \na\na\nb\n", "model.safetensors": f5_weights(4)}, ["aж"])


def test_weights_that_did_not_fit_are_not_made_to(extend):
    result = extend(WAV2VEC2 | {"model.safetensors": ctc_weights(6)})
    assert (result.weights, result.code, result.has_unfit_weights) == ({}, None, True)
    assert "lm_head.weight has the size 6" in result.checkpoint[1]


@pytest.mark.parametrize("stated", [4, 5])
def test_rows_that_were_missing_before_must_be_trained_too(extend, stated):
    config = WAV2VEC2["config.json"] | {"vocab_size": stated}
    result = extend(WAV2VEC2 | {"config.json": config, "model.safetensors": ctc_weights(4)})
    assert (result.weights, result.has_unfit_weights, "[weight.mean(0, keepdim=True)] * 3" in result.code) == (
        {},
        True,
        True,
    )
    assert "First compare this vocab with the original" in result.checkpoint[2]
    assert any(each.startswith("Rows 4 to 6,") for each in result.checkpoint)


def test_tokens_that_were_added_by_hand_get_the_code_for_their_rows(cli, write, tmp_path):
    files = WAV2VEC2 | {"vocab.json": WAV2VEC2["vocab.json"] | {"Ж": 5}, "model.safetensors": ctc_weights(5)}
    model = write_folder(tmp_path / "old", files)
    done = cli("extend", write("ЖA\n", "c.txt"), tmp_path / "new", "--model", model, "--strict")
    assert (done.status, "no change" in done.out, "model.config.vocab_size = 6" in done.out) == (1, False, True)


def test_checkpoints_in_subfolders_get_the_code(extend):
    result = extend(WAV2VEC2 | {f"checkpoint-{step}/model.safetensors": ctc_weights(5) for step in (500, 1000)})
    assert (result.weights, "model.config.vocab_size = 7" in result.code) == ({}, True)


def test_stale_files_do_not_keep_sound_weights_from_growing(extend):
    stale = {"model.onnx": graph({"logits": [1, "t", 4]}), "checkpoint-5/model.safetensors": ctc_weights(4)[:-1]}
    result = extend(WAV2VEC2 | stale | {"model.safetensors": ctc_weights(5)})
    assert [*result.weights] == ["model.safetensors"]
    assert result.checkpoint[1].endswith("not written: checkpoint-5/model.safetensors, model.onnx.")


@pytest.mark.parametrize(
    ("weights", "fault"),
    [
        ({"model-00002-of-00002.safetensors": ctc_weights(5)}, "model-00001-of-00002.safetensors is missing"),
        ({"model.safetensors": ctc_weights(5)[:-1]}, "damaged or cut short"),
    ],
)
def test_weights_that_are_not_whole_are_named_and_not_written(extend, tmp_path, weights, fault):
    result = extend(WAV2VEC2 | weights)
    assert (result.weights, result.has_unfit_weights, fault in result.checkpoint[1]) == ({}, True, True)
    assert [fault in each.message for each in check(open_model(tmp_path / "old")).findings] == [True]


def test_no_weights_are_written_if_no_token_is_added(extend):
    result = extend(WAV2VEC2 | {"model.safetensors": ctc_weights(5)}, ["AB"])
    assert (result.weights, "not copied" in result.checkpoint[0]) == ({}, True)


@pytest.mark.parametrize("weights", [{}, {"pytorch_model.bin": b"x"}, {"model.safetensors": ctc_weights(5, "i1")}])
def test_weights_that_cannot_be_grown_here_get_code_and_a_warning(extend, weights):
    result = extend(WAV2VEC2 | weights)
    assert (result.weights, "model.config.vocab_size = 7" in result.code) == ({}, True)
    assert "ignore_mismatched_sizes=True" in result.checkpoint[1]


def test_an_archive_gets_the_code(cli, write, tmp_path):
    files = {name: json.dumps(content).encode() for name, content in WAV2VEC2.items()}
    archive = write(zip_bytes(files | {"model.safetensors": ctc_weights(5)}), "m.zip")
    done = cli("extend", write("ЖA\n", "c.txt"), tmp_path / "new", "--model", archive)
    assert done.out.endswith("model.config.vocab_size = 6\nmodel.save_pretrained(new)\n")


def test_nothing_is_left_if_the_weights_cannot_be_written(extend, tmp_path):
    write_folder(tmp_path / "new", {"model.safetensors": b"mine"})
    with pytest.raises(InputError, match="never written over"):
        extend(WAV2VEC2 | {"model.safetensors": ctc_weights(5)})
    assert [(path.name, path.read_bytes()) for path in (tmp_path / "new").iterdir()] == [("model.safetensors", b"mine")]
