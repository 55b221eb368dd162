"""A corpus gets the fixes that its lines get."""

import pytest

from tests.common import SAMPLES, generated_lines, sample
from tests.corpus.counting import in_small_blocks
from tests.corpus.texts import FRAGMENTS
from tests.schemes.variants import VARIANTS
from toolkit import Tokenizer, measure_coverage, open_model
from toolkit.api.extending import candidates
from toolkit.corpus.coverage.tally import NO_FIX
from toolkit.models.fit import schemes_for


@pytest.mark.parametrize("variant", VARIANTS, ids=" ".join)
def test_the_recoverable_lines_are_those_that_encode_fixes(write, variant):
    tokenizer = sample(*variant)
    lines = [line.strip() for line in generated_lines(150) + generated_lines(250, FRAGMENTS) if line.strip()]
    has_fix = {line: tokenizer.encode(line).fixed_text is not None for line in set(lines)}
    for fixable in (True, False):
        group = [line for line in lines if has_fix[line] == fixable]
        path = write("\n".join(group or ["你"]))
        needs = measure_coverage(path, [tokenizer], layout="plain").parts[0].tally.needs
        assert sum(count for kinds, count in needs.items() if NO_FIX not in kinds) == fixable * len(group)


def fixes(write, scheme, text):
    rows = in_small_blocks(write(text), sample(scheme)).as_json()[0]["oov"]
    return {row["text"]: (row["fix"], row["fix_varies"]) for row in rows}


@pytest.mark.parametrize("scheme", ["wav2vec2", "bpe", "cjkchar+bpe"])
def test_a_fix_is_that_of_its_line(write, scheme):
    assert fixes(write, scheme, "A WELL-KNOWN MAN\nGATE 7\n") == {"-": (" ", False), "7": ("SEVEN", False)}


@pytest.mark.parametrize("between", ["", "HELLO\n" * 20])
def test_no_fix_is_claimed_for_lines_that_differ(write, between):
    assert fixes(write, "wav2vec2", f"GATE 7\n{between}ICH HABE 7 KINDER\nGATE 7\n") == {"7": (None, True)}


def missing(write, tokenizer, text):
    return [
        each.text
        for each in candidates(tokenizer, measure_coverage(write(text, "corpus"), [tokenizer], layout="plain"))
    ]


def test_only_what_no_fix_replaces_is_added(write):
    assert missing(write, sample("wav2vec2"), "a well-known CAFÉ\nSCHÖN\nIN 1984 [noise]\n") == ["Ö"]


def test_no_whole_word_is_added_to_a_bpe_vocab(write, tokenizer):
    assert missing(write, sample("bpe"), "sleepwalker.\ncafé\n你好\n") == ["你", "好"]
    assert missing(write, sample("cjkchar+bpe"), "café 㐀 丟\n丂") == ["É", "㐀", "丂"]
    assert missing(write, tokenizer("bpe", "▁A", bpe_model=SAMPLES / "bpe.model"), "THE") == ["▁THE"]


def test_a_scheme_that_lacks_its_companion_is_no_default(write):
    bare = open_model(vocab=SAMPLES / "funasr-tokens.txt")
    assert "funasr" in schemes_for("encode", bare.files)
    assert schemes_for("coverage", bare.files) and "funasr" not in schemes_for("coverage", bare.files)
    assert missing(write, Tokenizer("funasr", bare), "你好丂\n") == []
    whole = open_model(vocab=SAMPLES / "funasr-tokens.txt", seg_dict=SAMPLES / "seg_dict.txt")
    assert schemes_for("coverage", whole.files)[:2] == ["paraformer", "funasr"]
