"""What a list is for, and the fixes that go into its file."""

import shutil

import onnx
import pytest

from tests.common import SAMPLES, sample
from toolkit import InputError, Tokenizer, check_keywords, open_model
from toolkit.cli import main

HAN = SAMPLES / "han-tokens.txt"


@pytest.fixture
def export(tmp_path):
    """A folder with the sample pieces, and a network that has only this metadata."""

    def export(*extra_files, **metadata):
        (folder := tmp_path / "model").mkdir()
        network = onnx.ModelProto(ir_version=8)
        onnx.helper.set_model_props(network, metadata)
        onnx.save(network, folder / "encoder.onnx")
        shutil.copy(SAMPLES / sample("bpe").scheme.samples["vocab"], folder / "tokens.txt")
        shutil.copy(SAMPLES / "bpe.model", folder)
        for name in extra_files:
            (folder / name).write_text("HELLO\n")
        return open_model(folder)

    return export


@pytest.mark.parametrize(
    ("files", "model_type", "purpose"),
    [
        ((), "zipformer2", "hotwords"),
        (("keywords.txt",), "zipformer2", "keywords"),
        ((), "EncDecRNNTBPEModel", "hotwords"),
    ],
)
def test_the_files_say_what_the_list_is_for(export, files, model_type, purpose):
    checked = check_keywords(export(*files, model_type=model_type), "HELLO :2")
    assert (checked.purpose, checked.alternative, checked.basis.kind) == (purpose, None, "files")
    assert (checked.file == "HELLO :2\n") == (purpose == "hotwords")


@pytest.mark.parametrize("scheme", [None, "hotwords"])
@pytest.mark.parametrize(
    "metadata",
    [{"model_type": "paraformer"}, {"model_type": "zipformer2", "comment": "streaming ctc zipformer2"}],
)
def test_a_model_that_takes_no_list_is_refused(export, metadata, scheme):
    with pytest.raises(InputError, match="only with a transducer"):
        check_keywords(export(**metadata).choosing(scheme), "HELLO")


def test_only_funasrs_plain_paraformer_ignores_hotwords(write, tmp_path):
    def model(name):
        write('["<blank>", "<s>", "</s>", "你", "好", "<unk>"]', "tokens.json")
        write(f"model: {name}\ntokenizer: CharTokenizer\n", "config.yaml")
        return open_model(tmp_path)

    with pytest.raises(InputError, match="never reads hotwords"):
        check_keywords(model("Paraformer"), "你好")
    assert check_keywords(model("Paraformer"), "你好 20").file == "你好 20\n"
    assert check_keywords(model("SeacoParaformer"), "你好").file == "你好\n"


def test_a_bare_vocab_gets_the_question_and_both_answers(cli, write):
    command = ["keywords", write("你好 :2\n", "list"), "--vocab", HAN]
    (line,) = cli(*command, "--json").json
    assert (line["basis"], line["output"], line["alternative"]["output"]) == ("guess", "你 好 :2", "你好 :2")
    assert "What is the list for?" in cli(*command).out
    (line,) = cli(*command, "--json", "--for", "hotwords").json
    assert (line["purpose"], line["alternative"]) == ("hotwords", None)


@pytest.mark.parametrize(
    ("vocab", "text", "purpose"),
    [("han-tokens.txt", "你好 #0.3", "keywords"), ("ppinyin-tokens.txt", "你好", "keywords")],
)
def test_the_list_or_the_vocab_can_settle_the_question(vocab, text, purpose):
    checked = check_keywords(open_model(SAMPLES / vocab), text)
    assert (checked.purpose, checked.alternative) == (purpose, None)


def test_a_purpose_that_the_vocab_cannot_serve_is_refused():
    with pytest.raises(InputError, match="can only hold a keyword spotter's"):
        check_keywords(open_model(SAMPLES / "ppinyin-tokens.txt"), "你好", purpose="hotwords")


def test_a_byte_level_vocab_is_told_bbpe_and_no_other_unit():
    model = open_model(vocab=SAMPLES / "bbpe-tokens.txt", bpe_model=SAMPLES / "bbpe.model")
    for unit in (None, "cjkchar", "bpe"):
        checked = check_keywords(model.choosing(settings=unit and {"unit": unit}), "你好")
        said = " ".join([*checked.notes, *checked.keywords[0].faults])
        assert said.count("modeling_unit to ") == said.count("modeling_unit to bbpe") > 0


@pytest.mark.parametrize(
    ("scheme", "line", "fixed"),
    [
        ("bpe", "LIGHTS ON :2.0 @lights on", "LIGHTS ON :2.0 @lights_on"),
        ("bpe", "LIGHTS ON @LIGHTS ON #0.3", "LIGHTS ON @LIGHTS_ON #0.3"),
        ("bpe", "lights on @ lights on", "LIGHTS ON @lights_on"),
        ("ppinyin", "n ǐ h ǎo @你 好", "n ǐ h ǎo @你_好"),
        ("hotwords", "你好 @a b", "你好"),
    ],
)
def test_words_after_a_label_stay_in_the_label(scheme, line, fixed):
    (keyword,) = check_keywords(sample(scheme), line).keywords
    assert (keyword.output, keyword.fixed_line) == (None, fixed)
    assert check_keywords(sample(scheme), fixed).file == check_keywords(sample(scheme), line, fix=True).file != ""


@pytest.mark.parametrize("line", ["你好\t20", "你好\u300020", "你好 :20"])
def test_funasrs_runtime_needs_a_space_and_a_bare_weight(cli, write, tmp_path, line):
    command = ["keywords", write(line, "list"), "--scheme", "funasr", "--strict", "--json"]
    done = cli(*command)
    assert (done.status, done.json[0]["fixed_line"]) == (1, "你好 20")
    assert cli(*command, "--output", tmp_path / "out").status == 0
    assert (tmp_path / "out").read_text("utf-8") == "你好 20\n"


def test_fix_puts_the_fixed_lines_into_the_file(cli, write, tmp_path):
    command = [
        "keywords",
        write("打開 @a\n你好 #7\n世界\n", "list"),
        "--scheme",
        "cjkchar",
        "--output",
        tmp_path / "out",
    ]
    assert "add --fix" in cli(*command).out
    assert (tmp_path / "out").read_text("utf-8") == "世 界\n"
    assert "line 1: fixed “打開 @a” to “打开 @a”." in cli(*command, "--fix").out
    assert (tmp_path / "out").read_text("utf-8") == "打 开 @a\n世 界\n"


def test_text2token_still_writes_what_the_toolkits_tool_writes(cli, write, tmp_path):
    source, out = write("你好 #7\n你 @a 好\n", "list"), tmp_path / "out"
    done = cli("text2token", "--tokens", HAN, "--tokens-type", "cjkchar", source, out)
    assert (out.read_text("utf-8"), "never detected" in done.err) == ("你 好 #7\n你 好 @a\n", True)


def test_a_list_that_the_toolkit_cannot_read_as_it_is_saved_is_warned_of(cli, write):
    assert "byte order mark" in cli("keywords", write("\ufeff你好\r\n", "list"), "--vocab", HAN).err
    assert cli("keywords", write("你好\r\n", "list"), "--vocab", HAN).err == ""


@pytest.mark.parametrize("scheme", ["hotwords", "funasr"])
def test_a_fix_never_joins_the_hotwords_of_one_line(scheme):
    (keyword,) = check_keywords(sample(scheme), "你好、世界", fix=True).keywords
    assert (keyword.output, keyword.fixed_line, "a line of its own" in keyword.faults[0]) == (None, None, True)


def test_the_unit_is_named_once_and_by_the_list(cli, write):
    tokens = ["<blk>", "<unk>", "▁", "山", "▁A", *(f"<0x{byte:02X}>" for byte in range(256))]
    vocab = write("".join(f"{token} {id}\n" for id, token in enumerate(tokens)))
    scores = write("".join(f"{token}\t-1.5\n" for token in tokens), "bpe.vocab")
    for text, unit in (("山", "cjkchar+bpe"), ("山\n旗山", "bpe")):
        said = cli("keywords", write(text, "list"), "--vocab", vocab, "--bpe-model", scores, "--for", "hotwords").out
        assert said.count("modeling_unit") == said.count(f"modeling_unit to {unit},") == 1


def test_underscores_are_read_as_word_marks(export):
    model = export(model_type="zipformer2")
    tokens = check_keywords(model, "HELLO WORLD :2 @a_b", purpose="keywords").file
    typed = tokens.replace("▁", "_")
    assert check_keywords(model, typed, purpose="keywords").file == ""
    assert check_keywords(model, typed, purpose="keywords", fix=True).file == tokens
    assert check_keywords(model, typed, fix=True).file == "HELLO WORLD :2\n"
    assert check_keywords(model, "HI\nNO\n_ HE LL O", fix=True).file == "HI\nNO\nHELLO\n"


def test_the_headline_says_that_one_hotword_spoils_the_file(export):
    model = export(model_type="zipformer2")
    assert "line 2 spoils the whole file" in check_keywords(model, "HELLO\nworld").headline
    assert check_keywords(model, "HELLO\nworld", fix=True).headline is None


def test_a_fix_but_no_file_without_the_bpe_model(tmp_path, capsys):
    vocab = shutil.copy(SAMPLES / sample("bpe").scheme.samples["vocab"], tmp_path / "tokens.txt")
    (listed := tmp_path / "list.txt").write_text("HELLO\nworld\n")
    output = tmp_path / "out.txt"
    assert main(["keywords", str(listed), "--model", str(vocab), "--for", "keywords", "--fix", "--output", str(output)])
    printed = capsys.readouterr().out
    assert "bpe.model" in printed.splitlines()[0]
    assert "works as: WORLD" in printed
    assert not output.exists()


@pytest.mark.parametrize(("scheme", "advice"), [("wenet", "does not upper-case"), ("kaldi", "vocabscope coverage")])
def test_an_unchecked_list_is_not_sent_to_encode(scheme, advice):
    with pytest.raises(InputError, match=advice) as refused:
        check_keywords(sample(scheme), "hello")
    assert "encode" not in str(refused.value)


def test_funasr_advice_gives_the_line_and_the_case(tmp_path):
    (tmp_path / "tokens.txt").write_text("<blank>\n<s>\n</s>\na@@\nb\n<unk>\n")

    def checked(seg_dict, text):
        (tmp_path / "seg_dict").write_text(seg_dict)
        return check_keywords(Tokenizer("funasr", open_model(tmp_path)), text, "weighted")

    assert "“ab a@@ b” at the end of that file, and write “ab”" in checked("b b\n", "Ab 20").keywords[0].faults[0]
    assert checked("b b\nab a@@ b\n", "ab 20").file == "ab 20\n"
