"""`vocabscope coverage` against the toolkit's own tokenizing, each timed as a whole process.

python -m benchmarks.coverage --chinese CORPUS --english CORPUS [--scale 0.1] [--memory]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from toolkit.files.corpus.blocks import CorpusFile
from toolkit.files.corpus.opening import open_corpus
from toolkit.files.model.samples import SAMPLES
from toolkit.schemes import SCHEMES

from .peers import phoneme_voices, sherpa_and_kaldi, transformers_family

_LOOPS = phoneme_voices.PEERS | sherpa_and_kaldi.PEERS | transformers_family.PEERS

_TEXT2TOKEN = """
import sys, sherpa_onnx
corpus, scheme, tokens, model = sys.argv[1:]
lines = open(corpus, encoding="utf-8").read().splitlines()
sherpa_onnx.text2token(lines, tokens=tokens, tokens_type=scheme, bpe_model=model)
"""
_G2P = """
import sys, nltk
nltk.download = lambda *_: None
from g2p_en import G2p
g2p = G2p()
for line in open(sys.argv[1], encoding="utf-8"):
    g2p(line)
"""


_LINES_A_SECOND = 10_000


class Race(NamedTuple):
    scheme: str
    lines: int
    language: str
    target: int  # times the speed of the peer, or 0 where the target is _LINES_A_SECOND


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process


RACES = [
    Race("cjkchar", 1_000_000, "chinese", 5),
    Race("ppinyin", 100_000, "chinese", 8),
    Race("bpe", 500_000, "capitals", 2),
    Race("bpe", 200_000, "prose", 1),
    Race("bpe", 200_000, "numbers", 0),
    Race("cjkchar+bpe", 500_000, "mixed", 3),
    Race("g2p-en", 50_000, "english", 4),
    Race("hf", 200_000, "english", 1),
    Race("whisper", 100_000, "english", 1),
    Race("mms-tts", 50_000, "english", 1),
    Race("bbpe", 300_000, "mixed", 1),
    Race("piper", 10_000, "english", 1),
    Race("kokoro", 10_000, "english", 1),
]


def transcripts(corpus: Path) -> list[str]:
    layout, blocks = open_corpus(CorpusFile(corpus), None, None)
    return [text for block in blocks for text in layout.records(block).texts]


def spliced(heads: Sequence[Sequence[str]], tails: Sequence[Sequence[str]], joint: str) -> Iterator[str]:
    """Distinct lines, each the start of one transcript and the end of another."""
    draw, repeats = random.Random(0), 0
    seen: set[int] = set()
    while repeats <= 10 * len(seen):
        head, tail = draw.choice(heads), draw.choice(tails)
        line = joint.join([*head[: draw.randint(1, len(head))], *tail[draw.randrange(len(tail)) :]])
        if hash(line) in seen:
            repeats += 1
        else:
            seen.add(hash(line))
            yield line
    raise SystemExit(f"The corpus gives only {len(seen):,} distinct lines. Use a larger one, or a smaller --scale.")


def with_numbers(lines: Iterator[str], is_in_every_line: bool) -> Iterator[str]:
    """Sentences with a capital and a full stop. Every tenth has a number, or else each has a number of its own."""
    draw = random.Random(0)
    for count, words in enumerate(map(str.split, lines), 1):
        if is_in_every_line or count % 10 == 0:
            words.insert(draw.randrange(len(words)), str(count if is_in_every_line else draw.randrange(2, 2_100)))
        line = " ".join(words).rstrip(".,")
        yield f"{line[:1].upper()}{line[1:]}."


def lines_in(language: str, chinese: list[str], english: list[str]) -> Iterator[str]:
    if language in ("prose", "numbers"):
        return with_numbers(lines_in("english", chinese, english), language == "numbers")
    han = ["".join(text.split()) for text in chinese]
    # The samples' BPE model, like most, knows only capitals.
    words = [(text if language == "english" else text.upper()).split() for text in english]
    if language == "chinese":
        return spliced(han, han, "")
    if language == "mixed":
        return spliced(han, [[f" {word}" for word in row] for row in words], "")
    return spliced(words, words, " ")


def write(path: Path, count: int, language: str, chinese: Path, english: Path) -> None:
    lines = lines_in(language, transcripts(chinese), transcripts(english))
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in islice(lines, count))


def cost(command: Sequence[str | Path], output: Path) -> Cost:
    started = time.perf_counter()
    with output.open("wb") as file, subprocess.Popen(command, stdout=file) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1_000)


def ours(race: Race, corpus: Path, lines: int) -> Cost:
    command = [sys.executable, "-m", "toolkit", "coverage", "--jobs", "2", "--layout", "plain", "--json"]
    measured = cost([*command, "--scheme", race.scheme, corpus], report := corpus.with_suffix(".json"))
    if json.loads(report.read_bytes())["lines"] != lines:
        raise SystemExit(f"{race.scheme} did not count {lines} lines")
    return measured


def peer(race: Race, corpus: Path) -> Cost:
    if race.scheme in _LOOPS:
        return cost([sys.executable, "-c", _LOOPS[race.scheme], corpus, SAMPLES], corpus.with_suffix(".log"))
    program = _G2P if race.scheme == "g2p-en" else _TEXT2TOKEN
    files = [SAMPLES / SCHEMES[race.scheme].samples["vocab"], SAMPLES / "bpe.model"]
    return cost([sys.executable, "-c", program, corpus, race.scheme, *files], corpus.with_suffix(".log"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chinese", type=Path, required=True)
    parser.add_argument("--english", type=Path, required=True)
    parser.add_argument("--scheme", action="append", help="default: every scheme that has a peer")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of lines")
    parser.add_argument("--memory", action="store_true", help="run 300,000 and 3,000,000 lines, with no peer")
    options = parser.parse_args()
    # Lines are spliced in another process, since Linux counts this one's memory towards its children's peak.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as splicer:
        corpus = Path(folder, "corpus.txt")
        for race in (race for race in RACES if race.scheme in (options.scheme or SCHEMES)):
            for lines in (int(n * options.scale) for n in ((300_000, 3_000_000) if options.memory else (race.lines,))):
                splicer.submit(write, corpus, lines, race.language, options.chinese, options.english).result()
                own = ours(race, corpus, lines)
                row = f"{race.scheme:12}{race.language:9}{lines:>10,} lines"
                row += f" {own.seconds:6.1f} s {own.megabytes:4.0f} MB"
                if not options.memory:
                    other = peer(race, corpus).seconds
                    target = f"{race.target}×" if race.target else f"{_LINES_A_SECOND:,} lines/s"
                    row += f"; peer {other:6.1f} s; {other / own.seconds:.2f}×, {lines / own.seconds:,.0f} lines/s"
                    row += f" (target {target})"
                print(row, flush=True)


if __name__ == "__main__":
    main()
