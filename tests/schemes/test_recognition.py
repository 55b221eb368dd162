"""Which toolkit a model's files name, and what is read from them."""

import json

import pytest

from tests.common import SAMPLES
from tests.schemes.onnx_files import onnx
from toolkit.files.model.folder import Folder, parsed
from toolkit.files.model.members import Member
from toolkit.files.model.model_files import ModelFiles
from toolkit.models import uncovered
from toolkit.models.recognition import recognisers
from toolkit.schemes import SCHEMES

UNITS = "<blank> 0\n<unk> 1\nA 2\nB 3\n▁ 4\n[NOISE] 5\nAB 6\n"
LETTERS = {"<pad>": 0, "<unk>": 1, "|": 2, "A": 3}
VOICE = {"model_type": "vits", "n_speakers": "1", "comment": "vits", "language": "German"}


def claim_of(files, **chosen):
    texts = {name: json.dumps(data) if isinstance(data, dict) else data for name, data in files.items()}
    folder = Folder(Member.of_bytes(n, data.encode() if isinstance(data, str) else data) for n, data in texts.items())
    return next(filter(None, (each().recognise(folder, chosen) for each in recognisers())), uncovered.recognise(folder))


def ids_of(claim, text):
    files = {role: parsed(member, role) for role, member in claim.files.items()}
    scheme = SCHEMES[claim.schemes[0]](ModelFiles.of(files), {n: found.value for n, found in claim.settings.items()})
    return scheme.ids(scheme.run(text))


def wenet(symbols=None, **options):
    config = {"tokenizer": "char", "tokenizer_conf": {"symbol_table_path": "gone/x.txt", **options}, "output_dim": 7}
    return claim_of({"train.yaml": config, "units.txt": UNITS} | ({"syms": symbols} if symbols else {}))


def test_wenet_symbols_stay_whole_and_upper_case_the_line():
    claim = wenet("[NOISE]\n", non_lang_syms_path="data/syms")
    assert ids_of(claim, "a [noise] b a") == [2, 5, 3, 4, 2]
    assert claim.output_size == (7, "train.yaml")
    assert ids_of(wenet(), "a B") == [1, 4, 3]


def test_wenet_names_a_list_of_symbols_that_is_missing_or_wrong():
    assert [step.code for step in wenet(non_lang_syms_path="syms").steps_not_run] == ["wenet-no-symbols"]
    assert wenet("NOISE\n", non_lang_syms_path="syms").obstacle.code == "wenet-bad-symbol"


def test_a_blank_line_among_wenet_symbols_is_read_through_and_named():
    claim = wenet("[NOISE]\n\n", non_lang_syms_path="syms")
    assert (ids_of(claim, "[noise]"), claim.obstacle) == ([5], None)
    assert [step.code for step in claim.steps_not_run] == ["wenet-blank-symbol"]


def test_wenet_takes_the_empty_word_between_two_spaces_for_unknown():
    assert ids_of(wenet(split_with_space=True), "AB  A") == [6, 1, 2]


def test_an_old_wenet_config_finds_its_bpe_model_by_content():
    files = {"train.yaml": "is_json_cmvn: true\noutput_dim: 8\n", "words.txt": UNITS + "▁AB 7\n"}
    assert claim_of(files).obstacle.code == "wenet-needs-bpe"
    assert claim_of(files | {"x.model": (SAMPLES / "bpe.model").read_bytes()}).files["bpe_model"].name == "x.model"


@pytest.mark.parametrize("outputs", [4, 6])
def test_a_checkpoint_may_lack_the_added_bos_and_eos(outputs):
    config = {"model_type": "hubert", "vocab_size": outputs}
    claim = claim_of({"vocab.json": LETTERS, "config.json": config, "added_tokens.json": {"<s>": 4, "</s>": 5}})
    assert len(claim.vocab) == claim.output_size.value == outputs


def test_the_user_chooses_among_the_languages_of_mms():
    files = {"vocab.json": {"eng": LETTERS, "deu": LETTERS | {"Ä": 4}}, "config.json": {"model_type": "wav2vec2"}}
    assert claim_of(files).obstacle.code == "wav2vec2-choose-language"
    assert claim_of(files, **{"target-lang": "deu"}).vocab.id_of["Ä"] == 4


def test_a_voice_has_its_settings_from_its_metadata_and_names_its_rules():
    metadata = onnx(**VOICE, frontend="characters", add_blank="1", blank_id="3", bos_id="2", eos_id="1")
    claim = claim_of({"m.onnx": metadata, "tokens.txt": "<PAD> 0\n<EOS> 1\n<BOS> 2\n<BLNK> 3\na 4\n", "date.fst": "x"})
    assert ids_of(claim, "a") == [2, 3, 4, 3, 1]
    assert (claim.settings["add-blank"], claim.settings["use-eos-bos"]) == ((True, "m.onnx"), (True, "default"))
    assert "date.fst" in claim.steps_not_run[0]


@pytest.mark.parametrize(
    ("files", "toolkit", "first_scheme"),
    [
        ({"m.onnx": onnx(**VOICE), "lexicon.txt": "a A\n"}, "sherpa-onnx", "tts-lexicon"),
        ({"m.onnx": onnx(**VOICE, jieba="1"), "lexicon.txt": "a A\n"}, "sherpa-onnx", "tts-phrase"),
        ({"m.onnx": onnx(**VOICE | {"comment": "piper"})}, "Piper (sherpa-onnx)", "piper"),
        ({"encoder.onnx": onnx(model_type="zipformer2")}, "sherpa-onnx", "cjkchar"),
        ({"encoder.onnx": onnx(model_type="zipformer2"), "bbpe.model": "x"}, "sherpa-onnx", "bbpe"),
        ({"config.json": {"model_type": "wav2vec2", "tokenizer_class": "Other"}}, "Transformers", None),
        ({"dict.txt": UNITS, "train_bpe1000.model": "x"}, "FireRedASR", "firered"),
        ({"F5TTS_Base/vocab.txt": " \na\n"}, "F5-TTS", "f5"),
    ],
)
def test_each_toolkit_is_known_by_its_files(files, toolkit, first_scheme):
    claim = claim_of(files | {"tokens.txt": UNITS})
    assert (claim.toolkit, next(iter(claim.schemes), None)) == (toolkit, first_scheme)


def test_only_a_tokenizer_json_that_stands_alone_is_taken_for_the_whole_model():
    files = {"tokenizer.json": (SAMPLES / "tokenizer.json").read_bytes()}
    assert claim_of(files).schemes == ("hf",)
    assert claim_of(files | {"config.json": {"model_type": "whisper"}}).schemes == ("whisper",)
    assert claim_of({"tokens.txt": UNITS}) is None
