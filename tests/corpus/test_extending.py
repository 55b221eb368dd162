import json
import shutil
from pathlib import Path

import pytest

from tests.common import SAMPLES
from toolkit import InputError, Tokenizer, extend_vocab, open_model

LETTERS = {text: id for id, text in enumerate(["|", *"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "<unk>", "<pad>"])}


@pytest.fixture
def model(tmp_path):
    def make(files):
        (folder := tmp_path / "old").mkdir()
        for name, content in files.items():
            (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return folder

    return make


@pytest.fixture
def extend(tmp_path, write):
    def run(text, tokenizer, **options):
        return extend_vocab(write(text, "corpus"), tmp_path / "new", tokenizer, layout="plain", **options)

    return run


def read_json(path):
    return json.loads(path.read_text("utf-8"))


@pytest.mark.parametrize("added", [{}, {"added_tokens.json": {"<s>": 29, "</s>": 30}}])
def test_transformers_gives_old_text_its_old_ids(model, extend, tmp_path, added):
    from transformers import Wav2Vec2CTCTokenizer

    folder = model({"vocab.json": LETTERS, "config.json": {"model_type": "wav2vec2", "vocab_size": 29}, **added})
    result = extend("Hello, жук!\nЖ 12\n", Tokenizer(None, open_model(folder)), min_count=2)
    old, new = (Wav2Vec2CTCTokenizer.from_pretrained(each) for each in (folder, tmp_path / "new"))
    assert result.added == {"Ж": 31}
    assert [(each.text, each.count) for each in result.candidates] == [("Ж", 2), ("К", 1), ("У", 1)]
    assert new.get_vocab() == old.get_vocab() | {"Ж": 31}
    assert new("<s>HI YOUЖ").input_ids == [*old("<s>HI YOU").input_ids, 31]
    assert read_json(tmp_path / "new/config.json")["vocab_size"] == len(new) == 32
    assert "from 29 to 32 rows" in result.checkpoint[0]


def test_the_other_languages_of_mms_stay(model, extend, tmp_path):
    config = {"tokenizer_class": "Wav2Vec2CTCTokenizer", "target_lang": "deu"}
    folder = model({"vocab.json": {"eng": LETTERS, "deu": LETTERS}, "tokenizer_config.json": config})
    extend("Ж\n", Tokenizer(None, open_model(folder)))
    written = read_json(tmp_path / "new/vocab.json")
    assert (written["eng"], written["deu"]["Ж"]) == (LETTERS, 31)


def test_sentencepiece_and_sherpa_agree_on_the_new_pieces(model, extend, tmp_path):
    from sentencepiece import SentencePieceProcessor
    from sherpa_onnx import text2token

    old = SentencePieceProcessor(model_file=str(SAMPLES / "bpe.model"))
    texts = [*map(old.id_to_piece, range(size := len(old))), "#0", "#1"]
    folder = model({"tokens.txt": "".join(f"{text} {id}\n" for id, text in enumerate(texts))})
    shutil.copy(SAMPLES / "bpe.model", folder)
    result = extend("Hello жу!\n", Tokenizer("bpe", open_model(folder)))
    tokens, pieces = (str(tmp_path / "new" / name) for name in ("tokens.txt", "bpe.model"))
    new = SentencePieceProcessor(model_file=pieces)
    assert result.added == {"Ж": size, "У": size + 1}
    assert new.encode("HELLO WORLDЖУ") == [*old.encode("HELLO WORLD"), size, size + 1]
    assert text2token(["HELLO ЖУ"], tokens, "bpe", pieces, output_ids=True) == [new.encode("HELLO ЖУ")]
    assert Path(tokens).read_text("utf-8").endswith(f"#0 {size + 2}\n#1 {size + 3}\n")


def test_piper_gives_old_phonemes_their_old_ids(model, extend, tmp_path):
    from piper.config import PiperConfig
    from piper.phoneme_ids import phonemes_to_ids

    config = read_json(SAMPLES / "piper-voice.onnx.json") | {"phoneme_type": "text", "num_symbols": 256}
    config = {"num_speakers": 1, "audio": {"sample_rate": 22050}} | config
    result = extend("aж\n", Tokenizer("piper", open_model(model({"voice.onnx.json": config}))))
    new = PiperConfig.from_dict(read_json(tmp_path / "new/voice.onnx.json"))
    assert phonemes_to_ids([*"abc"], new.phoneme_id_map) == phonemes_to_ids([*"abc"], config["phoneme_id_map"])
    assert result.added["ж"] in phonemes_to_ids(["ж"], new.phoneme_id_map)
    assert (new.num_symbols, result.checkpoint[0].code) == (256, "extend-spare")
    assert "--data.phonemes_path phonemes.json --data.num_symbols 256" in result.checkpoint[2]
    assert read_json(tmp_path / "new/phonemes.json") == new.phoneme_id_map


def test_f5_has_one_more_row_than_tokens(write, extend, tmp_path):
    result = extend("abж\n", Tokenizer("f5", open_model(vocab=write(" \na\nb\n", "vocab.txt"))))
    assert (tmp_path / "new/vocab.txt").read_text("utf-8") == " \na\nb\nж\n"
    assert "from 4 to 5 rows" in result.checkpoint[0]
    assert "filler" in result.checkpoint[2]


def test_coqui_takes_a_token_only_where_no_id_moves(model, extend, tmp_path):
    config = {"model": "glow_tts", "audio": {"sample_rate": 1}, "text_cleaner": "basic_cleaners"}
    folder = model({"config.json": config | {"characters": {"characters": "ab", "punctuations": " "}}})
    with pytest.raises(InputError, match="would move from id 3 to 4"):
        extend("abж\n", Tokenizer(None, open_model(folder)))
    assert not (tmp_path / "new").exists()


def test_a_blank_that_is_last_stays_last(write, extend):
    with pytest.raises(InputError, match="has the last id"):
        extend("打关\n", Tokenizer("cjkchar", open_model(vocab=write("打 0\n开 1\n<blk> 2\n"))))


def test_missing_words_become_lexicon_lines(write, extend, tmp_path):
    files = open_model(vocab=write("  0\nh 1\ni 2\n", "tokens.txt"), lexicon=write("hi h i\n", "lexicon.txt"))
    result = extend("hi Blorp blorp\n", Tokenizer("tts-lexicon", files))
    assert (result.added, (tmp_path / "new/lexicon-to-fill-in.txt").read_text()) == ({}, "blorp \n")


def test_the_command_never_writes_over_the_model(model, write, cli):
    folder = model({"tokens.txt": "打 0\n开 1\n"})
    done = cli("extend", str(write("打关\n", "corpus")), str(folder), "--model", str(folder), "--scheme", "cjkchar")
    assert done[0] == 2
    assert [path.read_text("utf-8") for path in folder.iterdir()] == ["打 0\n开 1\n"]


@pytest.mark.parametrize(("french_lines", "added"), [(0, []), (2, ["É"])])
def test_a_letter_is_added_if_most_of_its_lines_have_no_fix(extend, french_lines, added):
    corpus = "The café is open today\n" + "Nous avons mangé beaucoup\n" * french_lines
    assert [*extend(corpus, Tokenizer("wav2vec2")).added] == added


def test_coqui_takes_a_new_mark_after_its_punctuation(model, extend, tmp_path):
    config = {"model": "glow_tts", "audio": {"sample_rate": 1}, "text_cleaner": "basic_cleaners"}
    folder = model({"config.json": config | {"characters": {"characters": "ab", "punctuations": " "}}})
    assert extend("a = b\n", Tokenizer(None, open_model(folder)), symbols=True).added == {"=": 4}
    assert read_json(tmp_path / "new/config.json")["characters"] == {"characters": "ab", "punctuations": " ="}


def test_symbols_are_offered_but_added_only_on_request(extend):
    result = extend("ASK ME @ HOME\nЖ ♥\n", Tokenizer("wav2vec2"))
    assert [*result.added] == ["Ж"]
    assert {each.text for each in result.candidates if each.is_symbol} >= {"@"}


@pytest.mark.parametrize("scheme", ["wav2vec2", "bpe"])
def test_a_letter_that_a_fix_replaces_is_named(extend, scheme):
    assert extend("Die Straße ist lang\n", Tokenizer(scheme)).replaced == {"ß": "SS"}


def test_a_long_line_is_an_example_only_once(extend):
    (candidate,) = extend(f"ж {'A ' * 200} Ж\n", Tokenizer("wav2vec2")).candidates
    assert [example.line for example in candidate.examples] == [1]
