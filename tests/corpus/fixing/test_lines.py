"""Each line of a corpus gets the fixes that `encode` gives it."""

from itertools import product

import pytest

from tests.common import generated_lines, sample
from tests.corpus.texts import FRAGMENTS
from tests.schemes.variants import VARIANTS
from toolkit import InputError, Tokenizer, fix_corpus
from toolkit.corpus.engine.stretches import Repairer
from toolkit.corpus.engine.units import UnitTable
from toolkit.pipeline.parts.chunks import Chunk

MORE = [*FRAGMENTS, "café", "3rd", "$", "&", "don’t", "schön", "the ", "…"]


@pytest.fixture
def fixed(write, tmp_path):
    def fixed(lines, tokenizer=None, **options):
        corpus, output = write("".join(f"{line}\n" for line in lines), "in"), tmp_path / "out"
        report = fix_corpus(corpus, output, tokenizer or sample("wav2vec2"), layout="plain", **options)
        return output.read_bytes().decode().split("\n")[:-1], report

    return fixed


def lines_to_try():
    return [line.strip() for line in generated_lines(40) + generated_lines(100, MORE) if line.strip()]


def is_misread(tokenizer, line):
    result = tokenizer.encode(line)
    return result.misreadings is not None and tokenizer.encode(result.fixed_text or line).misreadings


def expected(tokenizer, lines):
    for result in map(tokenizer.encode, lines):
        if text := result.text if result.outcome == "ok" else (result.fixed_text or "").strip():
            yield text


@pytest.mark.parametrize("variant", VARIANTS, ids=" ".join)
def test_the_output_is_each_lines_fixed_text(fixed, tmp_path, variant):
    tokenizer = sample(*variant)
    lines = [line for line in lines_to_try() if not is_misread(tokenizer, line)]
    output, report = fixed(lines, tokenizer, rejects=tmp_path / "rejects")
    assert output == [*expected(tokenizer, lines)]
    assert len(output) + report.lines_rejected == report.lines == len(lines)


@pytest.mark.parametrize("language", ["en", "de", "tr"])
def test_the_language_guides_the_fixes(fixed, tmp_path, language):
    tokenizer, lines = Tokenizer("wav2vec2", language=language), lines_to_try()
    assert fixed(lines, tokenizer, rejects=tmp_path / "rejects")[0] == [*expected(tokenizer, lines)]


@pytest.mark.parametrize("scheme", ["wav2vec2", "bpe", "cjkchar", "cjkchar+bpe"])
@pytest.mark.parametrize("only", [None, ["case"], ["punctuation", "digit"]])
def test_lines_mended_in_part_are_counted_and_stay_as_they_are(fixed, scheme, only):
    once, report = fixed(lines_to_try(), sample(scheme), only=only)
    assert report.lines_still_losing == sum(sample(scheme).encode(line).outcome != "ok" for line in once)
    assert fixed(once, sample(scheme), only=only)[0] == once


@pytest.mark.parametrize("scheme", ["wav2vec2", "bpe"])
def test_only_the_chosen_kinds_are_fixed(fixed, scheme):
    assert fixed(["hello, world"], sample(scheme), only=["case"])[0] == ["HELLO, WORLD"]
    assert fixed(["hello, world"], sample(scheme), only=["punctuation"])[0] == ["hello world"]
    assert fixed(["hello, world"], sample(scheme), only=[])[0] == ["hello, world"]


def test_own_rules_come_first_and_in_order(fixed):
    output, report = fixed(["R&D [noise] gate", "OK"], replace={"R&D": "r + d", "+": "plus", "[noise]": ""})
    assert output == ["R PLUS D GATE", "OK"]
    assert report.changes == {"replace": 1, "case": 1}


def test_a_transcript_is_never_emptied(fixed):
    output, report = fixed(["[noise]", "UM", "hi"], replace={"[noise]": "", "UM": ""})
    assert output == ["[noise]", "UM", "HI"]
    assert (report.lines_fixed, report.lines_unwritable, report.lines_still_losing) == (1, 2, 1)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"only": ["cases"]}, "no kind of fix"),
        ({"replace": {"": "A"}}, "no text"),
        ({"replace": {"A": "\n"}}, "one line"),
    ],
)
def test_bad_choices_are_refused(fixed, options, said):
    with pytest.raises(InputError, match=said):
        fixed(["A"], **options)


@pytest.mark.parametrize(("most_bytes", "are_all_kept"), [(800_000, True), (400_000, False)])
def test_words_that_lose_every_letter_are_remembered_while_they_fit(most_bytes, are_all_kept):
    words = ["".join(letters) for letters in product("ab", repeat=8)]  # They take about 2,200 bytes each.
    table = UnitTable(Repairer(sample("wav2vec2").scheme), most_bytes)
    table.split(Chunk((), words))
    table.forget_newest()
    assert all(word in table for word in words) == are_all_kept
