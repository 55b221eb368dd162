"""The models of NeMo, ESPnet and FunASR, from their files to ids and advice."""

import json

import pytest

from tests.common import SAMPLES, generated_lines, pieces, sample
from tests.corpus.counting import assert_counts_as_line_by_line
from tests.schemes.onnx_files import onnx
from toolkit import InputError, Tokenizer, open_model

MODEL = (SAMPLES / "nemo-tokenizer.model").read_bytes()
NEMO = {"target": "nemo.collections.asr.models.EncDecCTCModel", "labels": [" ", "a", "b", "<uh>"]}
ESPNET = {"token_list": ["<blank>", "<unk>", "<space>", "a", "[X]", "<sos/eos>"], "token_type": "char"}
FUNASR = {"tokenizer": "CharTokenizer", "model": "Paraformer"}
FUNASR_TOKENS = ["<blank>", "<s>", "</s>", "你", "a", "b", "a@@", "ab", "<unk>"]


@pytest.fixture
def model(write, tmp_path):
    def model(files):
        import yaml

        for name, data in files.items():
            dump = json.dumps if name.endswith(".json") else yaml.safe_dump
            write(data if isinstance(data, str | bytes) else dump(data), name)
        return open_model(tmp_path)

    return model


def own(model):
    return Tokenizer(model.identify().scheme, model)


def test_nemo_drops_unknown_characters_and_keeps_a_label_that_is_a_word(model):
    result = own(model({"model_config.yaml": NEMO})).encode("aB <uh> b<uh>")
    assert (result.ids, result.outcome) == ([1, 0, 3, 0, 2], "skipped")
    assert "normalize_transcripts" in result.problems[0].message


def test_nemo_follows_the_parser_of_its_dataset(model):
    dataset = {"normalize_transcripts": True, "parser": "base", "unk_index": 3}
    assert own(model({"model_config.yaml": NEMO | {"train_ds": dataset}})).encode(" Bz ").ids == [2, 3]


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"model_config.yaml": NEMO | {"train_ds": {"normalize_transcripts": True}}}, "parser “en”"),
        ({"config.yaml": ESPNET | {"cleaner": "tacotron"}}, "cleaner “tacotron”"),
        ({"config.yaml": ESPNET | {"token_type": "phn", "g2p": "g2p_en"}}, "g2p “g2p_en”"),
        ({"config.yaml": ESPNET | {"token_type": "bpe", "bpemodel": "data/x.model"}}, "x.model"),
        ({"config.yaml": {"token_list": FUNASR_TOKENS, "seg_dict_file": "data/seg_dict"}}, "needs seg_dict"),
        ({"config.yaml": {"token_list": FUNASR_TOKENS, "punc_list": ["_"], "seg_jieba": True}}, "jieba"),
    ],
)
def test_what_is_lacking_is_named_and_gets_no_ids(model, files, named):
    with pytest.raises(InputError, match=named):
        own(model(files)).encode("a")


@pytest.mark.parametrize(("kind", "named"), [("EncDecRNNTBPEModel", "tokenizer.model"), ("sense_voice_ctc", "spectok")])
def test_an_export_decodes_and_names_the_file_that_encoding_needs(model, kind, named):
    tokenizer = own(model({"model.onnx": onnx(model_type=kind), "tokens.txt": "<unk> 0\n▁a 1\n▁b 2\na 3\nb 4\n"}))
    assert tokenizer.decode("1 4 2").detokenized == "ab b"
    with pytest.raises(InputError, match=named):
        tokenizer.encode("a")


def test_an_export_with_its_sentencepiece_model_encodes(model):
    vocab = open_model(vocab=SAMPLES / "nemo-tokenizer.model").files.vocab
    tokens = "".join(f"{text} {id}\n" for id, text in enumerate([*vocab.texts, "<blk>"]))
    files = {"m.onnx": onnx(model_type="EncDecCTCModelBPE"), "tokens.txt": tokens, "tokenizer.model": MODEL}
    assert own(model(files)).encode("go home").ids == sample("nemo").encode("go home").ids


def test_a_vocab_with_other_ids_than_the_sentencepiece_model_is_refused(tokenizer):
    with pytest.raises(InputError, match="gives other ids"):
        tokenizer("nemo", "<unk> a b", bpe_model=SAMPLES / "nemo-tokenizer.model").encode("a")


def test_unknown_text_that_spells_a_special_piece_is_unknown():
    assert Tokenizer("nemo", open_model(SAMPLES / "bpe.model")).encode("<unk>").outcome == "unk"


def test_espnet_reads_its_symbols_and_names_a_blank_one(model):
    result = own(model({"config.yaml": ESPNET | {"non_linguistic_symbols": "d/nl"}, "nl": "[X]\n\n"})).encode("a [X]b")
    assert result.ids == [3, 2, 4, 1]
    assert "symbols-blank" in [caveat.code for caveat in result.caveats]


def test_paraformer_takes_the_seg_dict_of_its_folder(model):
    files = {"config.yaml": FUNASR, "tokens.json": FUNASR_TOKENS}
    bare = own(model(files)).encode("ab 你")
    assert (pieces(bare), [caveat.code for caveat in bare.caveats]) == (["a", "b", "你"], ["paraformer-no-seg-dict"])
    assert pieces(own(model(files | {"seg_dict": "ab a@@ b\n你 你\n"})).encode("AB 你")) == ["a@@", "b", "你"]


def test_the_punctuation_model_keeps_latin_words(model):
    files = {"config.yaml": FUNASR | {"model_conf": {"punc_list": ["_", "，"]}}, "tokens.json": FUNASR_TOKENS}
    assert own(model(files)).encode("ab你ba").ids == [7, 3, 8]


@pytest.mark.parametrize(
    ("scheme", "vocab"),
    [("paraformer", "funasr-tokens.txt"), ("espnet", "espnet-tokens.txt"), ("sensevoice", "sensevoice.model")],
)
def test_a_scheme_fits_its_own_bare_vocab_and_not_another(scheme, vocab):
    assert scheme in open_model(SAMPLES / vocab).schemes()
    assert scheme not in open_model(SAMPLES / "mixed-tokens.txt").schemes()


@pytest.mark.parametrize(
    ("scheme", "tokens", "files", "line", "cause", "says"),
    [
        ("wenet", "<unk> ▁ g o", {"bpe_model": SAMPLES / "nemo-tokenizer.model"}, "go", "case", "upper-cases"),
        ("firered", "<unk> g o", {}, "go", "case", "upper-cases"),
        ("wenet", "<unk> ▁ A [NOISE]", {}, "A [NOISE]", "tag", "non_lang_syms_path"),
        ("espnet", "<unk> <space> A [NOISE]", {}, "A [NOISE]", "tag", "non_linguistic_symbols"),
        ("paraformer", "<unk> a a@@", {}, "A", "case", "seg_dict"),
        ("paraformer", "<unk> 你 好", {"seg_dict": "你 你\n"}, "好", "not-in-lexicon", "“好 好”"),
    ],
)
def test_advice_is_in_the_toolkits_words(tokenizer, scheme, tokens, files, line, cause, says):
    (problem,) = tokenizer(scheme, tokens, **files).encode(line).problems
    assert problem.cause == cause
    assert says in problem.message


def test_f5_tells_of_a_space_inside_a_word_but_not_between_words():
    (note,) = (note for note in sample("f5").encode("my tiếng 你好world").notes if note.kind == "inserted")
    assert (note.source, "“tiế ng”" in note.message) == ("tiếng", True)


def test_f5_offers_a_character_that_forces_another_reading():
    (note,) = sample("f5").encode("行").notes
    char = note.message.partition("For hang2, write ")[2][0]
    assert pieces(sample("f5").encode(char)) == [" ", "hang2"]


def test_g2p_en_offers_a_word_that_forces_the_other_reading():
    (note,) = sample("g2p-en").encode("read").notes
    word = note.message.rpartition("“")[2].removesuffix("”.")
    assert {"".join(pieces(sample("g2p-en").encode(each))) for each in ("read", word)} == {"REH1D", "RIY1D"}


def test_f5_reads_phrases_as_pypinyin_does():
    from pypinyin import Style, lazy_pinyin
    from pypinyin.constants import PHRASES_DICT

    from toolkit.schemes.f5.syllables import syllables_of

    for phrase in [*PHRASES_DICT][::100] + generated_lines(300, [*"你好很一不是个行银绿了"]):
        assert syllables_of(phrase, (0, 0)) == lazy_pinyin(phrase, style=Style.TONE3, tone_sandhi=True)


@pytest.mark.parametrize(
    "variant",
    [
        ("f5",),
        ("paraformer", "punctuation-model=true"),
        ("espnet", "token-type=word"),
        ("espnet", "non-linguistic-symbols=[NOISE]"),
    ],
    ids=" ".join,
)
def test_counts_equal_those_of_encoding(write, variant):
    fragments = ["[NOISE]", "well", "-", "'", "“", ";", ":", " ", " ", "\t", "3.5", "A", "é", "你好", "㐂", "C++"]
    assert_counts_as_line_by_line(write, sample(*variant), generated_lines(150, fragments))
