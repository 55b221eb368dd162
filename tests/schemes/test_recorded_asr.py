"""Ids that the toolkits' own functions gave for our samples. The pages in docs/toolkits name the versions."""

import json
from pathlib import Path

import pytest

from tests.common import sample

RECORDED = json.loads(Path(__file__).with_name("recorded_asr_ids.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("variant", RECORDED["ids"])
def test_the_ids_are_the_toolkits(variant):
    tokenizer = sample(*variant.split())
    assert [" ".join(map(str, tokenizer.encode(line).ids)) for line in RECORDED["lines"]] == RECORDED["ids"][variant]
