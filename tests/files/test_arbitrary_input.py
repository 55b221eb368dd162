"""Whatever the bytes, the only exception is InputError, and it names the file."""

import gzip
from collections import deque
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.common import SAMPLES, sample
from toolkit import SCHEME_NAMES, InputError, Tokenizer, check
from toolkit.corpus.coverage.measuring import measuring
from toolkit.diagnosis.keywords import KINDS, check_keywords
from toolkit.diagnosis.vocab.makeup import makeup
from toolkit.files.corpus.corpus import Corpus
from toolkit.files.corpus.layouts import LAYOUTS
from toolkit.files.model.members import Member
from toolkit.files.model.model_files import ROLES
from toolkit.files.model.roles import recognise_role
from toolkit.files.source import Source
from toolkit.files.vocab.reader import FORMATS
from toolkit.models.opening import model_of

_PARTS = [
    *' \n\n\n\t\r\0{}[]":,;|-#&*=.a1你▁\ufeff',
    *["a 0\n", "<unk> 1\n", "<unk>", "-1.5", "1e999", "9" * 5_000, "IQ==", '"\\ud800"', "text", '{"text": ', "null"],
    *["token_list:\n", "punc_list: ", "- ", '{"model": {"vocab": ', '{"phoneme_id_map": ', '"supervisions": ', ":2 "],
]
_MODEL = (SAMPLES / "bpe.model").read_bytes()

text_like = st.lists(st.sampled_from(_PARTS), max_size=12).map("".join)
damaged_model = st.builds(
    lambda at, junk: _MODEL[:at] + junk + _MODEL[at + len(junk) :], st.integers(0, 20_000), st.binary(max_size=4)
)
any_bytes = text_like.map(str.encode) | st.binary(max_size=60)


def exercise(files):
    check(files, model_size=3).as_json()
    makeup(files.files.vocab)
    for name in SCHEME_NAMES:
        if not (tokenizer := Tokenizer(name, files)).scheme.obstacle():
            tokenizer.encode("a 你.")
            tokenizer.decode("0 1 a")


@given(any_bytes | damaged_model, st.sampled_from([None] * 12 + [*FORMATS]))
def test_any_vocab(data, format):
    try:
        exercise(model_of("file", [], {"vocab": Member.of_bytes("file", data)}, format))
    except InputError as error:
        assert str(error).startswith("file")


@pytest.mark.parametrize("role", [role for role in ROLES if role != "vocab"])
@given(data=any_bytes | damaged_model)
def test_any_companion(role, data):
    vocab = Member.of_bytes("vocab", b"<unk> 0\na 1\n 2\n")
    with suppress(InputError):
        assert recognise_role(Source("file", data)) in ROLES
    try:
        exercise(model_of("file", [], {"vocab": vocab, role: Member.of_bytes("file", data)}, None))
    except InputError as error:
        assert str(error).startswith("file")


@pytest.mark.parametrize("layout", [None, *LAYOUTS])
@given(data=any_bytes | any_bytes.map(lambda data: gzip.compress(data, mtime=0)[:30]))
def test_any_corpus(write, tokenizer, layout, data):
    small = tokenizer("cjkchar", "a 1 你")  # A report lists the whole vocab, which takes long for the sample.
    try:
        corpus = Corpus.of(write(data, "file"))
        report = deque(measuring(corpus, [small], layout, None))[-1]
        assert report.as_json()[0]["lines"] > 0
    except InputError as error:
        assert str(error).startswith("file")


@pytest.mark.parametrize("scheme", ["ppinyin", "bpe", "hotwords", "funasr"])
@given(text=text_like, kind=st.sampled_from([None, *KINDS]))
def test_any_keyword_list(scheme, text, kind):
    try:
        keywords = check_keywords(sample(scheme).scheme, text, kind).keywords
        assert all(keyword.output is not None or keyword.faults for keyword in keywords)
    except InputError as error:
        assert "over the limit" in str(error)
