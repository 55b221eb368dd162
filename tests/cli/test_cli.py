import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.common import ROOT, VOCABSCOPE
from toolkit.files.log_line import parse_log_line, unwrapped


def test_encode_prints_the_contract(cli, write):
    (result,) = cli("encode", "--scheme", "firered", "--vocab", write("<unk> 0\n开 1\n"), "--json", "开開").json
    assert result["tokens"] == [
        {"text": "开", "id": 1, "span": [0, 1], "status": "ok"},
        {"text": "開", "id": 0, "span": [1, 2], "status": "oov"},
    ]
    expected = {"ids": [1, 0], "outcome": "unk", "detokenized": "开<unk>", "fixed_text": "开开", "notes": []}
    assert expected.items() <= result.items()
    assert result["problems"][0].keys() == {"source", "span", "cause", "message", "fix"}


def test_standard_input_gives_a_result_for_each_line_and_scheme():
    command = [*VOCABSCOPE, "encode", "--scheme", "cjkchar", "--scheme", "bpe", "--json"]
    text = "\ufeff你\r\n\r\nA\u2028B".encode()
    done = subprocess.run(command, input=text, cwd=ROOT, env=os.environ | {"LC_ALL": "C"}, capture_output=True)
    starts = [line.split(', "scheme"')[0] for line in done.stdout.decode().splitlines()]
    assert starts == [f'{{"text": "{text}"' for text in ("你", "", "A\\u2028B") for _ in range(2)]


def test_arguments_are_utf8_under_an_ascii_locale():
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([*VOCABSCOPE, "encode", "--scheme=cjkchar", "你"], cwd=ROOT, env=env, capture_output=True)
    assert "tokens   你" in done.stdout.decode()


def test_only_strict_turns_a_loss_into_status_1(cli):
    runs = [("開",), ("開", "--strict"), ("开", "--strict")]
    assert [cli("encode", "--scheme", "cjkchar", *run).status for run in runs] == [0, 1, 0]


def test_control_characters_do_not_reach_the_terminal(cli):
    assert "⟨<U+001B>⟩" in (out := cli("encode", "--scheme", "cjkchar", "\x1b[2J").out)
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("encode --scheme bep a", "Choose from: cjkchar, bpe"),
        ("encode --scheme bpe --set nfc a", "KEY=VALUE"),
        ("encode --scheme firered --set nfc=1 a", "Choose from: replace-punc"),
        ("check nowhere.txt", "nowhere.txt: No such file"),
        ("check vocab/bpe-tokens.txt --encoding klingon", "no text encoding"),
        ("convert vocab/bpe-tokens.txt --to spm-model", "cannot be written"),
        ("decode --scheme g2p-en --ctc 1", "no CTC blank"),
    ],
)
def test_unusable_input_is_one_message_and_status_2(cli, monkeypatch, arguments, message):
    monkeypatch.chdir(ROOT)
    done = cli(*arguments.split())
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


@pytest.mark.parametrize(
    "line",
    ["1 2", "[1, 2]", "tensor([[1, 2]], device='cuda:0')", "[2025-01-01] hyp: [1, 2]", "▁HE LLO", "['▁HE', 'LLO']"],
)
def test_decode_reads_what_logs_print(cli, write, line):
    done = cli("decode", "--scheme", "bpe", "--vocab", write("<blk> 0\n▁HE 1\nLLO 2\n"), "--json", line)
    assert done.json[0]["detokenized"] == "HELLO"


@pytest.mark.parametrize(
    ("line", "rows"),
    [("[[1, 2], [2, 1]]", [[1, 2], [2, 1]]), ("shape=[1, 3] ids=[1, 2]", [[1, 2]]), ("[np.int64(2)]", [[2]])],
)
def test_decode_takes_only_ids_and_keeps_rows_apart(cli, write, line, rows):
    done = cli("decode", "--scheme", "bpe", "--vocab", write("<blk> 0\n▁HE 1\nLLO 2\n"), "--json", line)
    assert [[token["id"] for token in result["tokens"]] for result in done.json] == rows


def test_a_corpus_from_standard_input_in_an_encoding_of_its_own():
    command = [*VOCABSCOPE, "coverage", "-", "--scheme=cjkchar", "--text-encoding=gb18030", "--jobs=1"]
    done = subprocess.run(command, input="你好\n打開\n".encode("gb18030"), cwd=ROOT, capture_output=True)
    assert "1 of 2 lines affected" in done.stdout.decode()


def test_a_gate_fails_even_if_nobody_reads_the_output(write):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*VOCABSCOPE, "coverage", write("打開\n"), "--scheme=cjkchar", "--max-oov-rate=0.01", "--jobs=1"]
    assert subprocess.run(command, cwd=ROOT, stdout=writer, env=os.environ | {"PYTHONUNBUFFERED": "1"}).returncode == 1
    os.close(writer)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_one_message():
    with Path("/dev/full").open("w") as full:
        command = [*VOCABSCOPE, "encode", "--scheme=cjkchar", "你"]
        done = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n"), "Free some space" in done.stderr) == (2, 1, True)


@pytest.mark.parametrize("command", ["convert IN --to lines --output IN", "coverage IN --scheme cjkchar --unknowns IN"])
def test_an_input_is_never_written_over(cli, write, command):
    path = write("a 0\n")
    assert (cli(*command.replace("IN", str(path)).split()).status, path.read_text()) == (2, "a 0\n")


def test_a_piper_config_keeps_its_other_keys(cli, write):
    voice = write('{"audio": {"sample_rate": 1}, "phoneme_id_map": {"a": [0]}}')
    (written,) = cli("convert", voice, "--to", "piper", "--add", "b", "--json").json
    assert written == {"audio": {"sample_rate": 1}, "phoneme_id_map": {"a": [0], "b": [1]}}


def test_no_token_takes_a_special_id_of_whisper(cli, write):
    done = cli("convert", write("IQ== 0\nIHRoZQ== 1\n"), "--to", "base64", "--add", "x")
    assert (done.status, "special tokens" in done.err) == (2, True)


def test_a_wrapped_tensor_is_one_sequence_for_each_row():
    lines = ["tensor([[1, 2,", "         3],", "        [4, 5,", "         6]])", "7 8", "array([9"]
    assert [*map(parse_log_line, unwrapped(lines))] == [[1, 2, 3], [4, 5, 6], [7, 8], [9]]


def test_decode_needs_no_bpe_model_and_suggests_ctc(cli, write):
    printed = cli("decode", "--vocab", write("<blk> 0\n▁HE 1\nLLO 2\n"), "1 2 0").out
    assert printed.startswith("bpe: HELLO<blk>")
    assert "--ctc" in printed


def test_an_id_outside_the_vocab_is_marked(cli, write):
    (result,) = cli("decode", "--scheme", "cjkchar", "--vocab", write("a 0\n"), "--json", "0 9").json
    assert (result["detokenized"], result["tokens"][1]["status"]) == ("a⟨9⟩", "oov")


def test_whisper_tokens_are_joined_as_bytes(cli, write):
    done = cli("decode", "--scheme", "bpe", "--vocab", write("5L0= 0\noA== 1\nIGhp 2\n"), "--json", "0 1 2")
    assert done.json[0]["detokenized"] == "你 hi"


def test_convert_and_diff(cli, write):
    old, new = write("a 0\nb 1\nc 2\n", "old"), write("a\nc\nd\n", "new")
    assert cli("convert", old, "--to", "lines").out == "a\nb\nc\n"
    assert cli("diff", old, new, "--json").json == [
        {"added": ["d"], "removed": ["b"], "moved": [{"text": "c", "from": 2, "to": 1}]}
    ]


@pytest.mark.parametrize(("rate", "status"), [("0.25", 0), ("0.2", 1)])
def test_coverage_as_a_gate(cli, write, tmp_path, rate, status):
    affected = tmp_path / "affected.csv"
    corpus = write("你好\n打開\n")
    done = cli("coverage", corpus, "--scheme=cjkchar", "--jobs=1", "--max-oov-rate", rate, "--affected", affected)
    assert done.status == status
    assert affected.read_text("utf-8-sig").splitlines()[1:] == ['"cjkchar",2,"打開"']


def test_a_fix_that_needs_another_is_not_said_to_recover_no_lines(cli, write):
    done = cli("coverage", write("打開!\n"), "--scheme=cjkchar", "--jobs=1")
    assert "Converting Han variants helps 1 line, but is not enough by itself." in done.out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_coverage_shows_a_progress_bar_on_a_terminal(write):
    import termios

    reader, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [*VOCABSCOPE, "coverage", write("你好\n"), "--scheme=cjkchar", "--jobs=2"]
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    os.close(terminal)
    assert b"%|" in os.read(reader, 4_096)
    os.close(reader)
