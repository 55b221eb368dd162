import pytest

from tests.common import SAMPLES
from toolkit import InputError, open_model
from toolkit.files.model.roles import recognise_role
from toolkit.files.source import Source
from toolkit.schemes import SCHEMES


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("\ufeffHI  HH AY1\r\n\r\n", "kaldi"),
        (";;; a comment\nHI  HH AY1 # place, danish\nHI(2)  HH IY1\n", "cmudict"),
        ("HI 1.0 HH AY1\n", "probabilities"),
        ("HI\t0.99\t0.1\t1.0\t1.0\tHH AY1\n", "probabilities"),
    ],
)
def test_lexicons(write, text, format):
    lexicon = open_model(lexicon=write(text)).files.lexicon
    assert (lexicon.format, lexicon.tokens_of["HI"]) == (format, ("HH", "AY1"))


def test_a_word_with_no_phones_is_refused_with_its_line(write):
    with pytest.raises(InputError, match="line 2: “B” has no phones"):
        _ = open_model(lexicon=write("A a\nB\n")).files


@pytest.mark.parametrize("text", ["punc_list:\n- _\n- ，\n", "model_conf:\n  punc_list: [_, ，]\n", "_\n，\n"])
def test_punctuation_lists(write, text):
    assert open_model(punc_list=write(text)).files.punc_list.labels == ["_", "，"]


def test_a_vocab_given_as_the_bpe_model_is_named():
    with pytest.raises(InputError, match="not a BPE model"):
        _ = open_model(bpe_model=SAMPLES / "bpe-tokens.txt").files


@pytest.mark.parametrize(("role", "name"), sorted({pair for s in SCHEMES.values() for pair in s.samples.items()}))
def test_a_role_is_recognised_with_no_file_name(role, name):
    assert recognise_role(Source("upload", (SAMPLES / name).read_bytes())) == (
        "bpe_model" if name.endswith(".model") else role
    )


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("阿里巴巴 20\n达摩院 30\n", "list of keywords"),
        ("小爱同学\n你好问问\n", "list of keywords"),
        ("n ǐ h ǎo :2.0 @你好\n", "list of keywords"),
        ("HEY SIRI\nHELLO WORLD\n", "list of keywords"),
        ("utt1 打开台灯\nutt2 关上窗户\n", "corpus"),
        ('{"text": "a"}\n{"text": "b"}\n', "corpus"),
        ('{"feature_size": 1, "sampling_rate": 16000}', "config"),
    ],
)
def test_other_files_do_not_take_the_place_of_a_vocab(text, what):
    with pytest.raises(InputError, match=what):
        recognise_role(Source("upload", text.encode()))
