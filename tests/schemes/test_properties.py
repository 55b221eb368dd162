"""What holds for every scheme on any line."""

import json

import pytest
from hypothesis import given

from tests.common import any_line, sample, sources
from tests.schemes.variants import VARIANTS
from toolkit import InputError

every_scheme = pytest.mark.parametrize("variant", VARIANTS, ids=" ".join)


@every_scheme
@given(line=any_line)
def test_spans_lie_in_the_text_in_order(variant, line):
    tokens = sample(*variant).encode(line).tokens
    spans = [token.span for token in tokens if token.span]
    assert all(0 <= start <= end <= len(line) for start, end in spans)
    assert [start for start, _ in spans] == sorted(start for start, _ in spans)
    assert all(token.span or token.status == "special" for token in tokens)


@pytest.mark.parametrize("scheme", ["cjkchar", "tts-char", "wav2vec2", "hotwords"])
@given(line=any_line)
def test_the_text_under_a_span_spells_its_token(scheme, line):
    result = sample(scheme).encode(line)
    for token, source in zip(result.tokens, sources(result), strict=True):
        if token.status != "special":
            assert token.text in (source, source.lower(), "▁" + source, source.replace(" ", "|"))


@every_scheme
@given(line=any_line)
def test_every_fixed_text_encodes_cleanly(variant, line):
    result = sample(*variant).encode(line)
    if result.fixed_text is not None:
        assert result.outcome != "ok"
        assert sample(*variant).encode(result.fixed_text).outcome == "ok"


@every_scheme
@given(line=any_line)
def test_every_loss_has_a_problem_that_quotes_its_source(variant, line):
    result = sample(*variant).encode(line)
    assert bool(result.problems) == (result.outcome != "ok")
    for remark in (*result.problems, *result.notes):
        assert line[slice(*remark.span)] == remark.source


@every_scheme
@given(line=any_line)
def test_no_letter_or_digit_vanishes_unreported(variant, line):
    result = sample(*variant).encode(line)
    spans = [item.span for item in (*result.tokens, *result.problems, *result.notes) if item.span]
    seen = {position for span in spans for position in range(*span)}
    if result.ids is not None and "boost" not in result.extras:
        assert not [char for position, char in enumerate(line) if char.isalnum() and position not in seen]


def assert_gives_json_and_decodes(variant, line):
    tokenizer = sample(*variant)
    assert json.loads(json.dumps(tokenizer.encode(line).as_json()))["text"] == line
    assert tokenizer.decode(line).as_json()["text"] == line


@every_scheme
@given(line=any_line)
def test_any_text_gives_json_and_decodes(variant, line):
    assert_gives_json_and_decodes(variant, line)


@pytest.mark.slow
@every_scheme
@pytest.mark.parametrize("line", ["9" * 5_000, "a" * 5_000, "e" + "\u0301" * 4_999], ids=["digits", "word", "marks"])
def test_the_longest_text_gives_json_and_decodes(variant, line):
    assert_gives_json_and_decodes(variant, line)


@every_scheme
@pytest.mark.parametrize(
    ("line", "reason"), [("a\ud800", "U\\+D800"), ("a" * 5_001, "limit of 5,000")], ids=["half", "long"]
)
def test_text_that_no_toolkit_could_take_is_refused(variant, line, reason):
    with pytest.raises(InputError, match=reason):
        sample(*variant).encode(line)
