"""The words that a model can never write, and the ways on."""

import json
import shlex

import pytest

from tests.common import SAMPLES, sample
from tests.folders import WAV2VEC2, write_folder
from tests.weights import ctc_weights
from toolkit import Tokenizer, html_report, open_model, score
from toolkit.schemes import SCHEMES


def unwritable(references, tokenizer, language=None):
    found = score(references, ["x"] * len(references), tokenizer, language=language).unwritable
    return {each.word: (each.cause, each.remedy) for each in found.commonest}


def test_the_floor_counts_each_time_that_a_word_is_said():
    result = score(["Der Bär ist müde.", "Bär, hier!"], ["DER BAR IST MUDE", "BAR BIER"], sample("wav2vec2"))
    found = result.unwritable
    assert (found.words, found.errors, found.floor, result.steps[-1].errors) == (3, 3, 0.5, 4)
    assert [(each.word, each.times, each.example.line) for each in found.commonest] == [("bär", 2, 1), ("müde", 1, 1)]
    assert (result.basis, "not your model" in html_report(result)) == ("sample", True)


def test_what_the_steps_ignore_is_not_held_against_the_vocab():
    lines = ["“It’s a well-known Straße,” he said.", "We paid $3.50 on May 5, 1999, or 5 % of 1,000."]
    assert unwritable(lines, sample("wav2vec2"), "en") == {}


def test_a_number_is_unwritable_if_none_of_its_readings_can_be_written():
    lines = ["Es sind 5 Hunde und 3 Katzen."]
    [word] = score(lines, ["x"], sample("wav2vec2"), language="de").unwritable.commonest
    assert (word.word, "“fünf”" in word.message) == ("5", True)


def test_a_number_that_cannot_be_read_is_not_held_against_the_vocab():
    assert unwritable(["Zzz 21"], sample("wav2vec2")) == {}


def test_the_printed_commands_do_not_undo_each_other(cli, write):
    files = write("It is the café @ home.\n", "ref.txt"), write("x\n", "hyp.txt")
    printed = cli("score", *files, "--scheme", "wav2vec2", "--language", "en").out
    fix, rule = (shlex.split(line) for line in printed.splitlines() if " vocabscope fix " in line)
    assert (fix[3], rule[3], "accent,case" in rule) == ("mended-ref.txt", "respelled-ref.txt", True)


def test_hypotheses_that_the_model_cannot_have_written_are_noticed():
    result = score(["Bär"], ["Bär"], sample("wav2vec2"))
    assert (result.unwritable.words, result.unwritable.errors) == (1, 0)
    assert "another model" in result.vocab_verdict


def test_a_word_list_writes_only_its_words_but_any_of_their_characters(tokenizer):
    kaldi = tokenizer("kaldi", "<eps> <unk> don't Haus well known 台灯")
    assert unwritable(["Don’t, HAUS well-known 灯 known-well", "own 开"], kaldi).keys() == {"own", "开"}


def test_where_extend_refuses_the_advice_has_its_reason(tokenizer):
    found = score(["own"], ["x"], tokenizer("kaldi", "<eps> <unk> known")).unwritable
    assert [*found.remedies] == ["rule"]
    assert "prepare_lang.sh" in found.remedies["rule"]


def test_a_word_that_the_seg_dict_lacks_can_still_be_written_in_pieces(tokenizer):
    paraformer = tokenizer("paraformer", "<blank> <s> </s> a@@ b@@ a b <unk>", seg_dict="ab a@@ b\n")
    assert unwritable(["ba ab ж"], paraformer).keys() == {"ж"}


@pytest.mark.parametrize("name", SCHEMES)
def test_each_scheme_gives_a_floor_or_says_why_not(name):
    if SCHEMES[name].task == "synthesis" and name not in ("tts-char", "piper"):
        pytest.skip("two voices stand for all")
    result = score(["Hello, Жук 3!"], ["hello"], sample(name))
    if SCHEMES[name].task == "synthesis" or "pinyin" in name:
        assert result.unwritable is None
        assert any("share is not known" in each for each in result.caveats)
    elif result.unwritable:
        assert {each.word for each in result.unwritable.commonest} <= {"жук", "3"}


def test_a_guess_is_called_one_and_claims_only_what_no_token_can_spell(write):
    model = open_model(write("<blk> 0\n<unk> 1\n▁HE 2\nLLO 3\n"))
    result = score(["hello hole жук"], ["x"], Tokenizer("cjkchar", model, is_guess=True))
    assert (result.basis, [each.word for each in result.unwritable.commonest]) == ("guess", ["жук"])


def test_a_toolkit_that_is_not_covered_still_gets_its_score(cli, write, tmp_path):
    (folder := tmp_path / "model").mkdir()
    (folder / "vocab.json").write_text(json.dumps({"<pad>": 0, "<unk>": 1, "a": 2}))
    (folder / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "Wav2Vec2PhonemeCTCTokenizer"}))
    (result,) = cli("score", write("go on\n", "a"), write("go in\n", "b"), "--model", folder, "--json").json
    assert (result["steps"][0]["errors"], result["unwritable"]) == (1, None)
    assert "share is not known" in result["caveats"][0]


def test_the_printed_commands_remove_the_floor(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(
        "id,ref,hyp\n1,It is the café of Жук.,IT IS THE CAFE OF JUK\n2,Write to me @ home.,WRITE TO ME AT HOME\n",
        "t.csv",
    )
    table, model = "t.csv", ["--model", SAMPLES / "wav2vec2-vocab.json", "--scheme", "wav2vec2"]
    for verb, left in (("extend", 2), ("fix", 1), ("fix", 0)):
        printed = cli("score", table, *model, "--language", "en", "--strict")
        commands = [shlex.split(line)[1:] for line in printed.out.splitlines() if f"vocabscope {verb} " in line]
        assert (printed.status, cli(*commands[0]).status) == (1, 0)
        table, model = (table, ["--model", commands[0][2], *model[2:]]) if verb == "extend" else (commands[0][2], model)
        assert cli("score", table, *model, "--language", "en", "--json").json[0]["unwritable"]["words"] == left


def test_the_printed_fix_adds_no_error_and_replaces_no_file(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("u1 Send the e-mail from the café.\nu2 It is in Zürich.\n", "ref.txt")
    write("u1 SEND THE EMAIL FROM THE CAFE\nu2 IT IS IN ZURICH\n", "hyp.txt")
    mine = write("mine", "mended-ref.txt")
    model = ["--scheme", "wav2vec2", "--vocab", SAMPLES / "wav2vec2-vocab.json", "--language", "en"]
    printed = cli("score", "ref.txt", "hyp.txt", *model).out
    [command] = [shlex.split(line)[1:] for line in printed.splitlines() if " vocabscope " in line]
    assert (cli(*command).status, mine.read_text()) == (0, "mine")
    assert cli("score", command[2], "hyp.txt", *model, "--json").json[0]["steps"][-1]["errors"] == 0


@pytest.mark.parametrize(("language", "remedy"), [("en", "fix"), ("de", "extend")])
def test_the_language_of_the_score_decides_the_remedy(language, remedy):
    assert unwritable(["Zürich"], sample("wav2vec2"), language)["zürich"][1] == remedy


def test_the_printed_rule_replaces_a_whole_address(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("Write to kim@mail.org, please.\n", "ref.txt")
    write("WRITE TO KIM AT MAIL DOT ORG PLEASE\n", "hyp.txt")
    model = ["--scheme", "wav2vec2", "--vocab", SAMPLES / "wav2vec2-vocab.json", "--language", "en"]
    printed = cli("score", "ref.txt", "hyp.txt", *model).out
    [command] = [shlex.split(line)[1:] for line in printed.splitlines() if " vocabscope " in line]
    cli(*(each.replace("=WORDS", "=KIM AT MAIL DOT ORG") for each in command))
    assert (tmp_path / command[2]).read_text() == "WRITE TO KIM AT MAIL DOT ORG, PLEASE.\n"


@pytest.mark.parametrize(("rows", "count"), [(5, 0), (4, 1)])
def test_a_floor_says_if_the_vocab_does_not_fit_the_weights(tmp_path, rows, count):
    model = open_model(write_folder(tmp_path / "m", WAV2VEC2 | {"model.safetensors": ctc_weights(rows)}))
    caveats = score(["ab"], ["ab"], Tokenizer(None, model)).caveats
    assert sum("real floor" in each and "lm_head.weight has the size 4" in each for each in caveats) == count


@pytest.mark.parametrize(("language", "count"), [(None, 1), ("de", 0)])
def test_the_language_is_asked_for_before_a_costly_remedy(language, count):
    caveats = score(["Zoë"], ["ZOE"], sample("wav2vec2"), language=language).caveats
    assert sum("Name the language before you extend" in each for each in caveats) == count


def test_words_are_listed_as_a_rule_must_spell_them(cli, write):
    files = write("Ask kim@mail.org about C++.\n", "ref.txt"), write("x\n", "hyp.txt")
    printed = cli("score", *files, "--scheme", "wav2vec2", "--language", "en").out
    assert ("1 × “kim@mail.org”" in printed, "1 × “C++”" in printed) == (True, True)
