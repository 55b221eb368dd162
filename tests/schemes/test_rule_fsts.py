"""sherpa-onnx's rule FSTs."""

import random
import shutil

import kaldifst
import pytest

from tests.common import SAMPLES
from tests.files.shipping import onnx_bytes
from tests.real_sherpa import speak
from toolkit import InputError, Tokenizer, measure_coverage, open_model


def write_fst(path, rules):
    """It replaces single bytes, and copies all others."""
    arcs, states = [], 0
    for byte in range(1, 256):
        *first, last = rules[chr(byte)].encode() if chr(byte) in rules else [byte]
        state, label = 0, byte
        for output in first:
            arcs.append(f"{state} {(states := states + 1)} {label} {output}")
            state, label = states, 0
        arcs.append(f"{state} 0 {label} {last}")
    kaldifst.compile("\n".join([*arcs, "0"])).write(str(path))


@pytest.fixture
def voice(tmp_path):
    (folder := tmp_path / "voice").mkdir()
    shutil.copy(SAMPLES / "tts-phrase-tokens.txt", folder / "tokens.txt")
    shutil.copy(SAMPLES / "tts-phrase-lexicon.txt", folder / "lexicon.txt")
    metadata = {"model_type": "vits", "language": "Chinese", "jieba": "1", "add_blank": "1"}
    (folder / "model.onnx").write_bytes(onnx_bytes(**metadata))
    write_fst(folder / "number.fst", {"1": "一", "2": "你好"})
    write_fst(folder / "phone.fst", {"1": "2"})
    return folder


def with_rules(location, names):
    return Tokenizer(None, open_model(location), {"rule-fsts": names})


@pytest.mark.parametrize("names", ["number.fst", "phone.fst,number.fst", "number.fst,phone.fst"])
def test_the_ids_are_those_of_sherpa_onnx(voice, tmp_path, names):
    draw = random.Random(0)
    lines = ["你" + "".join(draw.choices("你好一1122 3，。", k=draw.randint(1, 12))) for _ in range(60)]
    paths = ",".join(str(voice / name) for name in names.split(","))
    real = speak(tmp_path, voice / "tokens.txt", lines, voice / "lexicon.txt", paths, jieba=1, add_blank=1)
    tokenizer = with_rules(voice, names)
    assert [tokenizer.encode(line).sentences for line in lines] == real


def test_spans_are_kept_also_from_an_archive_and_in_a_corpus(voice):
    tokenizer = with_rules(shutil.make_archive(str(voice), "gztar", voice), "number.fst")
    assert sorted({token.span for token in tokenizer.encode("一2一").tokens if token.span}) == [(0, 1), (1, 2), (2, 3)]
    assert measure_coverage(["一2", "一3"], [tokenizer]).as_json()[0]["lines_affected"] == 1


def test_no_rule_runs_unasked_and_the_advice_names_the_flag(voice):
    (problem,) = with_rules(voice, "").encode("你1").problems
    assert "--tts-rule-fsts=phone.fst,number.fst" in problem.message
    assert "“你好”" in problem.message


@pytest.mark.parametrize("keep", [3, 70, 500])
def test_a_damaged_fst_is_named_and_the_others_still_run(voice, keep):
    (voice / "date.fst").write_bytes((voice / "number.fst").read_bytes()[:keep])
    with pytest.raises(InputError, match=r"date\.fst.*damaged"):
        with_rules(voice, "date.fst").encode("你1")
    assert with_rules(voice, "number.fst").encode("你1").outcome == "ok"


def test_a_file_that_the_model_lacks_is_named(voice):
    with pytest.raises(InputError, match=r"no rule FST “date\.fst”"):
        with_rules(voice, "date.fst").encode("你1")
