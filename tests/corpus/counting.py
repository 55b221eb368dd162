"""Checking what a corpus gets against what its lines get."""

from collections import Counter, deque

from tests.common import unknowns
from toolkit.corpus.coverage.measuring import measuring
from toolkit.files.corpus.blocks import CorpusFile
from toolkit.files.corpus.corpus import Corpus


def in_small_blocks(path, tokenizer, executor=None):
    corpus = Corpus.of_file(CorpusFile(path, block_bytes=40))
    return deque(measuring(corpus, [tokenizer], "plain", None, executor))[-1]


def assert_counts_as_line_by_line(write, tokenizer, lines):
    report = in_small_blocks(write("\n".join(lines)), tokenizer)
    results = {number: tokenizer.encode(line.strip()) for number, line in enumerate(lines, 1) if line.strip()}
    tokens = [token for result in results.values() for token in result.tokens]
    first_lines = {text: number for number, result in reversed(results.items()) for text in unknowns(result)}
    (part,), counted = report.as_json(), report.parts[0].tally
    assert part["lines"] == len(results)
    assert part["lines_affected"] == sum(result.outcome != "ok" for result in results.values())
    assert (part["tokens"], part["oov_tokens"]) == (len(tokens), sum(token.status == "oov" for token in tokens))
    assert {row["text"]: row["count"] for row in part["oov"]} == Counter(t.text for t in tokens if t.status == "oov")
    assert {row["text"]: row["first_line"] for row in part["oov"]} == first_lines
    assert counted.usage == Counter(token.id for token in tokens if token.status != "oov")
    assert counted.lengths == Counter(len(result.tokens) for result in results.values())
