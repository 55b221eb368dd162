"""A choice stays until the visitor changes it, and a model's files stay with it."""

import re
from itertools import permutations

import pytest

from tests.web.visitor import HAN, MODELS, samples

PICTURE = {"photo.png": b"\x89PNG\r\n\x1a\n" + bytes(50)}
EDITED = {"tokens.txt": MODELS["bpe"]["tokens.txt"] + b"NEW 9999\n"}


def choose(visitor, scheme):
    visitor.set(f"{visitor.cards[-1].id}:scheme", scheme)


def rows(visitor):
    return [*dict.fromkeys(re.findall(r'data-scheme="(.*?)" data-model="(.*?)"', visitor.html))]


def test_removing_a_stray_file_keeps_the_toolkit(visitor):
    visitor.drop({"tokens.txt": HAN} | PICTURE)
    choose(visitor, "wenet")
    visitor.ask("remove-file", visitor.upload("photo.png"))
    assert rows(visitor) == [("wenet", "tokens.txt")]


@pytest.mark.parametrize("correction", ["set-encoding gb18030", "set-role vocab", "set-format "])
def test_a_correction_keeps_the_toolkit(visitor, correction):
    visitor.drop({"tokens.txt": "<unk> 0\na 1\nb 2\n"})
    choose(visitor, "wenet")
    action, _, value = correction.partition(" ")
    visitor.ask(action, f"{visitor.upload('tokens.txt')} {value}")
    assert rows(visitor) == [("wenet", "tokens.txt")]


@pytest.mark.parametrize("folder", ["", "model/"])
def test_an_edited_vocab_stands_beside_the_old_one_with_its_files_and_choices(visitor, folder):
    visitor.drop(MODELS["bpe"], folder)
    choose(visitor, "hotwords")
    visitor.drop(EDITED)
    old, new = (card.model.files for card in visitor.cards)
    assert (len(new.vocab) - len(old.vocab), bool(old.bpe_model), bool(new.bpe_model)) == (1, True, True)
    assert [scheme for scheme, _ in rows(visitor)] == ["hotwords", "hotwords"]


def test_an_edited_folder_keeps_the_choices(visitor):
    visitor.drop(MODELS["bpe"], "model/")
    choose(visitor, "hotwords")
    visitor.drop(MODELS["bpe"] | EDITED, "model/")
    assert rows(visitor) == [("hotwords", "model"), ("hotwords", "model (2)")]


def test_a_vocab_can_be_removed_and_dropped_in_again(visitor):
    visitor.drop(MODELS["bpe"])
    choose(visitor, "hotwords")
    visitor.ask("remove-file", visitor.upload("tokens.txt"))
    visitor.drop(EDITED)
    assert rows(visitor) == [("hotwords", "tokens.txt")]


def test_a_card_with_no_vocab_can_still_be_corrected_and_keeps_its_toolkit(visitor):
    visitor.drop(MODELS["wav2vec2"])
    choose(visitor, "cjkchar")
    assert visitor.ask("remove-file", visitor.upload("vocab.json")).count('data-action="remove-file"') == 2
    visitor.drop({"vocab.json": MODELS["wav2vec2"]["vocab.json"]})
    assert rows(visitor) == [("cjkchar", "vocab.json")]


def test_a_moved_file_replaces_the_one_of_its_name(visitor):
    visitor.drop({"tokens.txt": "a 0\nb 1\n"})
    choose(visitor, "wenet")
    visitor.drop({"tokens.txt": HAN})
    visitor.ask("move-file", f"{visitor.upload('tokens.txt', 1)} {visitor.cards[0].id}")
    assert (rows(visitor), len(visitor.cards[0].model.files.vocab)) == ([("wenet", "tokens.txt")], 10)


@pytest.mark.parametrize("saved_as", ["gb18030", "utf-8"])
def test_an_edited_copy_is_read_in_the_named_encoding_if_it_needs_that(visitor, saved_as):
    visitor.drop({"tokens.txt": HAN.encode("gb18030")})
    visitor.ask("set-encoding", f"{visitor.upload('tokens.txt')} gb18030")
    visitor.drop({"tokens.txt": f"{HAN}们 10\n".encode(saved_as)})
    assert visitor.cards[1].model.files.vocab.texts[-1] == "们"


def test_another_models_vocab_takes_neither_files_nor_choices(visitor):
    visitor.drop(MODELS["bpe"])
    choose(visitor, "hotwords")
    visitor.drop({"tokens.txt": HAN})
    assert visitor.files == [["bpe.model", "tokens.txt"], ["tokens.txt"]]
    assert f"{visitor.cards[1].id}:scheme" not in visitor.state


def test_two_models_can_have_the_same_config(visitor):
    visitor.drop(MODELS["wav2vec2"])
    visitor.drop(MODELS["wav2vec2"] | {"vocab.json": {"[PAD]": 0, "[UNK]": 1, "|": 2, "Я": 3, "Ж": 4, "Ю": 5}})
    visitor.drop(MODELS["wav2vec2"])
    assert visitor.files == [sorted(MODELS["wav2vec2"])] * 2


@pytest.mark.parametrize("folder", ["", "voice/"])
def test_a_lexicon_joins_the_model_that_asks_for_it(visitor, folder):
    voice = dict(MODELS["voice"])
    lexicon = {"lexicon.txt": voice.pop("lexicon.txt")}
    visitor.drop(voice, folder)
    visitor.drop({"units.txt": HAN})
    visitor.drop(lexicon)
    assert visitor.files == [sorted(MODELS["voice"]), ["units.txt"]]


@pytest.mark.parametrize("model", MODELS)
def test_a_models_files_come_together_in_any_order(visitor, model):
    for names in permutations(MODELS[model]):
        visitor.ask("start-again")
        visitor.state["tab"] = "decode"
        for name in names:
            visitor.drop({name: MODELS[model][name]})
        assert visitor.files == [sorted(names)], names


def test_a_stray_file_that_turns_out_to_be_a_vocab_gets_its_own_card(visitor):
    visitor.drop({"tokens.txt": "a 0\nb 1\n"})
    visitor.drop({"units.txt": HAN.encode("gb18030")})
    visitor.ask("set-encoding", f"{visitor.upload('units.txt')} gb18030")
    assert visitor.files == [["tokens.txt"], ["units.txt"]]


@pytest.mark.parametrize("typed", ["行长 :2.5 #0.3 @boss", "行长 @a\n行长 @b"])
def test_a_reading_survives_the_typing_of_the_rest_of_its_line(visitor, typed):
    visitor.state |= {"tab": "keywords", "keywords": "行长"}
    visitor.set(re.search('data-key="(list:reading/.*?)"', visitor.ask())[1], "xíng")
    for end in range(2, len(typed) + 1):
        visitor.set("keywords", typed[:end])
    visitor.ask("download-keywords")
    assert visitor.download["text"].startswith("x íng ")


def test_the_ctc_tick_ends_with_its_model(visitor):
    visitor.state |= {"tab": "decode", "ids": "2 2 3"}
    key = re.search('id="ctc"><input type="checkbox" data-key="(.*?)"', visitor.drop({"tokens.txt": HAN}))[1]
    assert 'data-copy="你好"' in visitor.set(key, "true")
    visitor.ask("clear-files")
    assert 'data-copy="你你好"' in visitor.drop({"tokens.txt": HAN})


def test_the_language_holds_for_models_that_come_later_and_for_every_step(visitor):
    visitor.state |= {"text": "HABE 3 BUCHEN", "text-language": "de"}
    visitor.drop(MODELS["wav2vec2"], "first/")
    visitor.drop(MODELS["mms"], "second/")
    assert visitor.html.count("--language de") == 2
    (corpus := visitor.uploads / "corpus.txt").write_text("A 3 B\n")
    visitor.state["tab"] = "corpus"
    visitor.ask("use-corpus", str(corpus))
    for step in ("measure", "mend", "extend"):
        assert visitor.set("step", step).count('data-key="text-language"') == 1
        assert "--language de" in visitor.html


def test_models_that_want_opposite_cases_get_a_statement_each(visitor):
    for folder, letters in (("upper/", "AB"), ("lower/", "ab")):
        vocab = {token: id for id, token in enumerate(["<pad>", "<unk>", "|", *letters])}
        visitor.drop({"vocab.json": vocab, "config.json": {"tokenizer_class": "Wav2Vec2CTCTokenizer"}}, folder)
    statements = re.findall(r'data-cause="case".*?</div>', visitor.set("text", "A b b"), re.DOTALL)
    said = [
        re.search(r'<p>(.*?):.*data-fix="(.*?)".*data-goto="(.*?)/', each, re.DOTALL).groups() for each in statements
    ]
    assert sorted(said) == [("1 word has capitals", "a b b", "lower"), ("2 words are in lower case", "A B B", "upper")]


def test_a_result_is_out_of_date_once_a_file_is_read_differently(visitor):
    visitor.drop({"tokens.txt": HAN})
    (corpus := visitor.uploads / "corpus.txt").write_text("你好\n", "utf-8")
    visitor.state["tab"] = "corpus"
    visitor.ask("use-corpus", str(corpus))
    assert "no longer holds" not in visitor.ask("measure")
    assert "no longer holds" in visitor.ask("set-encoding", f"{visitor.upload('tokens.txt')} gb18030")


def test_a_row_that_fails_while_it_encodes_is_not_in_the_command(visitor, monkeypatch):
    monkeypatch.setattr("toolkit.web.background.scheme_is_ready", lambda _: True)
    visitor.drop(samples(config_json="kokoro-config.json"))
    assert 'data-copy="vocabscope encode' in visitor.html
    visitor.state[f"{visitor.cards[0].id}:row/kokoro/phonemes"] = "false"
    visitor.set(f"{visitor.cards[0].id}:row/kokoro/language", "nowhere")
    assert "nowhere" in visitor.html
    assert 'data-copy="vocabscope encode' not in visitor.html
