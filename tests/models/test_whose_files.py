"""Uncovered toolkits, files that only look like a vocab, and places that hold several models."""

import json
import shutil

import pytest

from tests.common import SAMPLES
from tests.folders import WAV2VEC2
from tests.schemes.onnx_files import onnx
from toolkit import InputError, Tokenizer, open_model, open_models

TOKENS = "<blk> 0\n你 1\n好 2\n"
TRANSDUCER = onnx(model_type="zipformer2")


@pytest.fixture
def ship(tmp_path):
    def ship(files):
        for name, data in files.items():
            (path := tmp_path / "m" / name).parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps(data) if isinstance(data, dict) else data
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / "m"

    return ship


def under(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


def tokenizer(*tokens):
    return {"model": {"type": "BPE", "vocab": {token: id for id, token in enumerate(tokens)}, "merges": []}}


@pytest.mark.parametrize(
    ("toolkit", "files"),
    [
        ("XTTS", {"config.json": {"model": "xtts", "audio": {}}, "vocab.json": tokenizer("a")}),
        ("XTTS", {"vocab.json": tokenizer("[STOP]", "[UNK]", "[SPACE]", "[en]")}),
        ("Tortoise", {"tokenizer.json": tokenizer("[STOP]", "[UNK]", "[SPACE]")}),
        ("CosyVoice", {"cosyvoice2.yaml": "a: !new:b.C {}", **under("a", WAV2VEC2), **under("b", WAV2VEC2)}),
        ("GPT-SoVITS", {"s1bert.ckpt": "x", "s2G488k.pth": "x", **under("chinese-hubert-base", WAV2VEC2)}),
        ("IndexTTS", {"config.yaml": "gpt: {number_text_tokens: 9, number_mel_codes: 9}"}),
        ("ZipVoice", {"encoder.onnx": onnx(comment="ZipVoice text encoder"), "tokens.txt": TOKENS}),
        ("ZipVoice", {"tokens.txt": "_\t0\n^\t1\n$\t2\nə\t3\nang1\t4\nzh0\t5\n"}),
        ("StyleTTS2", {"config.yml": "PLBERT_dir: x\nmodel_params: {style_dim: 128}"}),
        ("Moonshine", {"preprocess.onnx": onnx(), "uncached_decode.int8.onnx": onnx(), "tokens.txt": TOKENS}),
        ("Moonshine", {"config.json": {"model_type": "moonshine"}, "tokenizer.json": tokenizer("a")}),
    ],
)
def test_an_uncovered_toolkit_is_named_and_gets_no_ids(ship, toolkit, files):
    folder = ship(files)
    alone = [open_model(vocab=folder / name) for name in files if len(files) == 1 and "config" not in name]
    for model in (open_model(folder), *alone):
        assert model.identify().toolkit == toolkit
        with pytest.raises(InputError, match=r"FILE\.py:FUNCTION"):
            Tokenizer(files=model)


@pytest.mark.parametrize(
    ("takes", "files"),
    [
        ("hotwords", {"encoder.onnx": TRANSDUCER}),
        ("keywords", {"encoder.onnx": TRANSDUCER, "keywords.txt": "你 好 @你好\n"}),
        ("nothing", {"model.onnx": onnx(model_type="zipformer2", comment="streaming ctc zipformer2")}),
        ("nothing", {"model.onnx": onnx(model_type="paraformer")}),
        ("hotwords", {"encoder.onnx": onnx(model_type="EncDecRNNTBPEModel")}),
        ("nothing", {"encoder.onnx": onnx(model_type="EncDecRNNTBPEModel", chunk_shift="8")}),
        ("nothing", {"model.onnx": onnx(model_type="EncDecHybridRNNTCTCBPEModel")}),
        (None, {}),
    ],
)
def test_an_export_says_which_list_it_takes(ship, takes, files):
    assert open_model(ship(files | {"tokens.txt": TOKENS})).takes == takes


def test_a_piper_export_with_a_lexicon_is_read_with_it(ship):
    voice = onnx(model_type="vits", comment="piper", has_espeak="1", language="English")
    folder = ship({"v.onnx": voice, "tokens.txt": "_ 0\na 1\n", "lexicon.txt": "ah a\n"})
    assert open_model(folder).schemes() == ["tts-lexicon"]


def test_a_small_vosk_model_has_no_vocab(ship):
    files = {"graph/Gr.fst": "x", "conf/mfcc.conf": "--a=1\n--b=2\n", "am/frame_subsampling_factor": "3\n"}
    identity = open_model(folder := ship(files)).identify()
    assert (identity.files, "inside Gr.fst" in identity.evidence[-1]) == ({}, True)
    with pytest.raises(InputError, match="Kaldi's options"):
        open_model(folder / "conf/mfcc.conf").identify()


def test_nemos_copy_of_its_pieces_is_not_the_vocab(ship):
    folder = ship({"vocab.txt": "##s\nthe\n##t\na\n▁\n", "tokenizer.model": (SAMPLES / "bpe.model").read_bytes()})
    identity = open_model(folder).identify()
    assert (identity.scheme, identity.files["vocab"]) == ("nemo", "tokenizer.model")
    with pytest.raises(InputError, match=r"tokenizer\.model"):
        open_model(vocab=folder / "vocab.txt").identify()
    assert len(open_model(vocab=folder / "vocab.txt", format="lines").files.vocab) == 5


def test_a_config_may_have_coquis_comments(ship):
    text = '{"model_type": "moonshine", // the kind\n"url": "https://x"}'
    assert open_model(ship({"config.json": text})).identify().toolkit == "Moonshine"


@pytest.mark.parametrize("is_packed", [False, True])
def test_each_of_several_models_opens_by_the_name_that_is_advised(ship, is_packed):
    place = ship(under("en", WAV2VEC2) | {"zh/tokens.txt": TOKENS, "zh/e.onnx": TRANSDUCER, "README.md": "x"})
    place = shutil.make_archive(place, "zip", place) if is_packed else place
    found = [(model.name.partition("/")[2], model.identify().toolkit) for model in open_models(place)]
    assert found == [("en", "Transformers"), ("zh", "sherpa-onnx")]
    with pytest.raises(InputError) as refusal:
        open_model(place)
    assert f"{place}/en" in str(refusal.value)
    assert open_model(f"{place}/en").schemes() == ["wav2vec2"]


@pytest.mark.parametrize(
    ("count", "files"),
    [
        (1, WAV2VEC2 | under("checkpoint-1", WAV2VEC2) | under("checkpoint-2", WAV2VEC2)),
        (1, {"exp/encoder.onnx": TRANSDUCER, "data/lang_char/tokens.txt": TOKENS, "data/lang_b/tokens.txt": TOKENS}),
        (1, under("asr", WAV2VEC2) | {"vad/v.onnx": onnx(model_type="silero-vad")}),
        (1, {"tokens.txt": TOKENS, "old/tokens.txt": TOKENS}),
        (1, {"dict/units.txt": TOKENS, "bpe/train.model": "x"}),
        (2, {"a/tokens.txt": TOKENS, "b/tokens.txt": TOKENS}),
        (2, {"a-tokens.txt": TOKENS, "b-tokens.txt": TOKENS}),
        (2, {"tokens.txt": TOKENS} | under("a", WAV2VEC2)),
        (2, {"a/e.onnx": TRANSDUCER, "b/e.onnx": TRANSDUCER, "b/tokens.txt": TOKENS}),
    ],
)
def test_parts_of_one_model_stay_together(ship, count, files):
    assert len(open_models(ship(files))) == count
