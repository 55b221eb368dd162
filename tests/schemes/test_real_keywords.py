"""Hotwords and keyword files in the real sherpa-onnx recognizer and keyword spotter."""

import re
import shlex
import shutil

import pytest

from tests.common import SAMPLES, sample
from tests.real_transducer import boosted, spotted
from toolkit import Tokenizer, open_model
from toolkit import check_keywords as check_for_model
from toolkit.diagnosis.keywords import check_keywords

TOKENS = ["<blk>", "<unk>", *"台灯你好▁AB05.", "▁A", "▁B", ":9"]
PIECES = "<blk>\t0\n<unk>\t0\n▁\t-1\n▁A\t-1\n▁B\t-1\nA\t-2\nB\t-2\nC\t-2\n"


@pytest.fixture
def recognizer(write, tmp_path):
    """For a unit: our scheme, and a function from a hotwords file and the heard tokens to the real output."""
    tokens = write("".join(f"{token} {id}\n" for id, token in enumerate(TOKENS)), "tokens.txt")
    pieces = write(PIECES, "bpe.vocab")

    def recognizer(unit):
        def real(file, heard):
            output = boosted(
                tmp_path, tokens, write(file, "hotwords"), heard, modeling_unit=unit, bpe_vocab=str(pieces)
            )
            return output if isinstance(output, str) else [token.replace(" ", "▁") for token in output]

        return Tokenizer("hotwords", open_model(vocab=tokens, bpe_model=pieces), {"unit": unit}), real

    return recognizer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("unit", "line", "outcome", "heard"),
    [
        ("cjkchar", "台灯 :5", "ok", "台 灯"),
        ("cjkchar", "台 :9", "ok", "台 :9"),
        ("cjkchar", "台開灯", "skipped", "台 灯"),
        ("cjkchar", "台灯 @你", "skipped", "台 灯 你"),
        ("cjkchar+bpe", "台 @灯", "skipped", "台 灯"),
        ("bpe", "ACA", "skipped", "▁A A"),
        ("cjkchar+bpe", "台éA", "skipped", "台"),
        ("cjkchar", "台 :5 灯", "dropped", "台 灯"),
        ("cjkchar", "台 :x 灯", "dropped", "台 灯"),
        ("bpe", "AD", "dropped", "▁A"),
        ("bpe", "A <unk>", "dropped", "▁A"),
        ("bpe", "A #0.5", "dropped", "▁A"),
        ("cjkchar+bpe", "台Aé", "dropped", "台 ▁A"),
        ("cjkchar+bpe", "台 #0.5 AD", "dropped", "台"),
        ("cjkchar", "台灯 #0.5", "error", "台 灯"),
        ("cjkchar+bpe", "台灯 #0.5", "error", "台 灯"),
        ("cjkchar", "台灯:5", "error", "台 灯"),
        ("cjkchar", "台灯 :x", "error", "台 灯"),
        ("cjkchar", "台灯 :1e-50", "error", "台 灯"),
    ],
)
def test_each_effect_of_a_hotword_is_that_of_the_real_decoder(recognizer, unit, line, outcome, heard):
    ours, real = recognizer(unit)
    result = ours.encode(line)
    # A sound hotword on another line shows whether the file is used at all.
    other, its_token = ("B", "▁B") if unit == "bpe" else ("好", "好")
    output = real(f"{other}\n{line}\n", [*heard.split(), its_token])
    assert result.outcome == outcome
    if outcome in ("dropped", "error"):
        assert (result.ids, output) == (None, [] if outcome == "dropped" else "throws")
    else:
        assert output == [*(TOKENS[id] for id in result.ids), its_token] == [*heard.split(), its_token]


def test_the_recognizer_uses_the_file_that_we_write(recognizer):
    ours, real = recognizer("cjkchar+bpe")
    text = "# notes\n台 :5 灯 #0.5 @x\n你好 :abc\n你開\nAD\n\n好A :5\n"
    file = check_keywords(ours.scheme, text).file
    assert file == "台 灯 :5\n好A :5\n"
    assert real(file, ["台", "灯", "你", "好", "▁A"]) == ["台", "灯", "好", "▁A"]


@pytest.mark.parametrize(
    ("scheme", "text"),
    [
        ("ppinyin", "# 唤醒词\n你好 :2.0 #0.6 @first\n小爱 :abc\n小 米\n\n世界 @second\n"),
        ("ppinyin", "n ǐ h ǎo @first\nx iao3 @x\nx iǎo #\nsh ì\u3000j iè @second\n"),
        ("bpe", "HELLO :1.5 @first\nhello 你\n# A NOTE\nWORLD @second\n"),
    ],
    ids=["phrases", "tokenized", "pieces"],
)
def test_the_keyword_spotter_fires_on_the_file_that_we_write(write, tmp_path, scheme, text):
    checked = check_keywords(sample(scheme).scheme, text)
    tokens = SAMPLES / sample(scheme).scheme.samples["vocab"]
    pause = [sample(scheme).scheme.vocab.text_of[0]] * 4
    heard = [text for keyword in checked.usable for text in (*(token.text for token in keyword.tokens), *pause)]
    assert spotted(tmp_path, tokens, write(checked.file, "keywords"), heard) == ["first", "second"]


@pytest.mark.parametrize(("line", "real"), [("n ǐ :abc", "throws"), ("# n ǐ", "throws"), ("n i3", "exits")])
def test_the_lines_that_we_leave_out_stop_the_keyword_spotter(write, tmp_path, line, real):
    assert check_keywords(sample("ppinyin").scheme, line, "tokenized").file == ""
    assert spotted(tmp_path, SAMPLES / "ppinyin-tokens.txt", write(line, "keywords"), ["n"]) == real


def advised(cli, checked):
    """The recognizer's options that the notes name. The command that they give is run."""
    notes = " ".join(checked.notes)
    for command in re.findall("`vocabscope (.*?)`", notes):
        assert cli(*shlex.split(command)).status == 0
    ((unit, file),) = re.findall(r"modeling_unit to (\S+), and its bpe_vocab to (\S+)\.", notes)
    return {"modeling_unit": unit, "bpe_vocab": file}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tokens", "model", "line", "unit"),
    [
        (sample("bpe").scheme.samples["vocab"], "bpe.model", "hello", "bpe"),
        ("mixed-tokens.txt", "bpe.model", "你好 hello", "cjkchar+bpe"),
        ("bbpe-tokens.txt", "bbpe.model", "北京", "bbpe"),
    ],
)
def test_the_advised_unit_and_file_boost_the_fixed_hotword(
    cli, write, tmp_path, monkeypatch, tokens, model, line, unit
):
    monkeypatch.chdir(tmp_path)
    files = open_model(vocab=SAMPLES / tokens, bpe_model=shutil.copy(SAMPLES / model, tmp_path))
    checked = check_for_model(files, line, purpose="hotwords", fix=True)
    options, heard = advised(cli, checked), [token.text for token in checked.keywords[0].tokens]
    output = boosted(tmp_path, SAMPLES / tokens, write(checked.file, "hotwords"), heard, **options)
    assert (options["modeling_unit"], len(output)) == (unit, len(heard))
    assert len(boosted(tmp_path, SAMPLES / tokens, tmp_path / "hotwords", heard)) < len(heard)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pieces", "line", "heard"),
    [
        (["▁贺", "▁生", "▁A"], "贺 生", "▁贺 ▁生"),
        (["▁", "山", "▁A", *(f"<0x{byte:02X}>" for byte in range(256))], "旗山", "▁ <0xE6> <0x97> <0x97> 山"),
        (["▁д", "а", "山", "▁A"], "да", "▁д а"),
    ],
    ids=["marked Han", "byte fallback", "Cyrillic"],
)
def test_text_that_only_the_bpe_model_spells_gets_the_unit_bpe(cli, write, tmp_path, monkeypatch, pieces, line, heard):
    monkeypatch.chdir(tmp_path)
    pieces = ["<blk>", "<unk>", *pieces]
    tokens = write("".join(f"{piece} {id}\n" for id, piece in enumerate(pieces)))
    scores = write("".join(f"{piece}\t-1.5\n" for piece in pieces), "bpe.vocab")
    checked = check_for_model(open_model(vocab=tokens, bpe_model=scores).choosing("hotwords"), line)
    options = advised(cli, checked)
    assert (options["modeling_unit"], [token.text for token in checked.keywords[0].tokens]) == ("bpe", heard.split())
    assert len(boosted(tmp_path, tokens, write(checked.file, "hotwords"), heard.split(), **options)) == len(
        heard.split()
    )


@pytest.mark.slow
@pytest.mark.parametrize(("threshold", "fires"), [("#0.25", True), ("#1.5", False), ("#1", False)])
def test_a_threshold_is_a_fault_exactly_if_the_keyword_never_fires(write, tmp_path, threshold, fires):
    tokens, line = write("<blk> 0\n<unk> 1\n你 2\n好 3\n#0 4\n#1 5\n"), f"你 好 {threshold} @hi"
    assert bool(check_keywords(Tokenizer("cjkchar", open_model(vocab=tokens)).scheme, line).usable) == fires
    assert bool(spotted(tmp_path, tokens, write(line, "keywords"), ["你", "好"])) == fires


@pytest.mark.slow
def test_a_label_with_a_space_fires_once_it_is_fixed(write, tmp_path):
    tokens, line = SAMPLES / "ppinyin-tokens.txt", "n ǐ h ǎo @hello there"
    fixed = check_keywords(sample("ppinyin").scheme, line, fix=True).file
    assert spotted(tmp_path, tokens, write(line, "keywords"), line.split()[:4]) == "exits"
    assert spotted(tmp_path, tokens, write(fixed, "keywords"), line.split()[:4]) == ["hello_there"]
