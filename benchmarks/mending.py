"""`vocabscope fix` against a loop over `Tokenizer.encode` and against `vocabscope coverage`.

python -m benchmarks.mending --english CORPUS [--scale 0.1] [--memory]
"""

import argparse
import json
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

from toolkit import Tokenizer

from .coverage import Cost, cost, spliced, transcripts

_LOOP_LINES = 500
_ONE_IN = 100  # of the lines of a nearly clean corpus need a fix


def write(path: Path, count: int, english: Path, is_clean: bool) -> None:
    words = [text.split() for text in transcripts(english)]
    with path.open("w", encoding="utf-8") as file:
        for number, line in enumerate(islice(spliced(words, words, " "), count)):
            if is_clean and number % _ONE_IN:
                print(" ".join(re.findall("[A-Z']+", line.upper())) or "A", file=file)
            else:
                print(line.capitalize().rstrip(".") + ".", file=file)


def run(command: str, scheme: str, lines: int, *files: Path) -> Cost:
    flags = ["--jobs", "2", "--layout", "plain", "--json", "--language", "en", "--scheme", scheme]
    report = files[0].with_suffix(".json")
    measured = cost([sys.executable, "-m", "toolkit", command, *flags, *files], report)
    if json.loads(report.read_bytes())["lines"] != lines:
        raise SystemExit(f"{command} did not count {lines} lines")
    return measured


def loop_speed(scheme: str, corpus: Path) -> float:
    """Lines a second, on the corpus's first lines, with the start left out."""
    tokenizer = Tokenizer(scheme, language="en")
    with corpus.open(encoding="utf-8") as file:
        first, *lines = map(str.strip, islice(file, _LOOP_LINES))
    tokenizer.encode(first)
    started = time.perf_counter()
    for line in lines:
        tokenizer.encode(line)
    return len(lines) / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--english", type=Path, required=True)
    parser.add_argument("--scheme", default="wav2vec2", help="one whose sample vocab has only capitals")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of lines")
    parser.add_argument("--memory", action="store_true", help="run 300,000 and 3,000,000 lines, with no peer")
    options = parser.parse_args()
    sizes = [(300_000, False), (3_000_000, False)] if options.memory else [(300_000, False), (1_000_000, True)]
    # In another process, since Linux counts this one's memory towards its children's peak.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as helper:
        corpus = Path(folder, "corpus.txt")
        for size, is_clean in sizes:
            lines = int(size * options.scale)
            helper.submit(write, corpus, lines, options.english, is_clean).result()
            own = run("fix", options.scheme, lines, corpus, Path(folder, "fixed.txt"))
            kind = "nearly clean" if is_clean else "all to mend"
            row = f"{kind:13}{lines:>10,} lines {own.seconds:6.1f} s {own.megabytes:4.0f} MB"
            if is_clean:
                other = run("coverage", options.scheme, lines, corpus).seconds
                row += f"; coverage {other:.1f} s; {own.seconds / other:.1f}× its time (target 2×)"
            elif not options.memory:
                speed = helper.submit(loop_speed, options.scheme, corpus).result()
                row += f"; loop {speed:,.0f} lines/s; {lines / own.seconds / speed:.0f}× as fast (target 20×)"
            print(row, flush=True)


if __name__ == "__main__":
    main()
