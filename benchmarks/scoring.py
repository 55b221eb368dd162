"""`vocabscope score` against one call of `jiwer.process_words` on the same pairs. Each has one core.

python -m benchmarks.scoring --english CORPUS [--pairs 100000] [--numbers 0.15] [--model MODEL]
"""

import argparse
import json
import random
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

from toolkit.diagnosis.fixes.numbers import words as numbers

from .coverage import cost, spliced, transcripts

_ERROR_RATE = 0.08
_RUNS = 3


def number(draw: random.Random) -> tuple[str, str]:
    """A number as it is written, and as it is said."""
    count, year = int(10 ** draw.uniform(0, 4)), draw.randint(1700, 2030)
    said = numbers.cardinal(count, "en")
    forms = [(f"{count:,}", said), (str(year), numbers.year(year, "en")), (f"${count}", f"{said} dollars")]
    return draw.choice([*forms, (f"{count % 100}%", f"{numbers.cardinal(count % 100, 'en')} percent")])


def write(folder: Path, english: Path, pairs: int, share_with_numbers: float) -> None:
    """The hypotheses are in capitals, have no punctuation, spell their numbers out, and have errors of each kind."""
    draw, lines = random.Random(0), [text.split() for text in transcripts(english)]
    others = [word for line in lines[:2_000] for word in line]
    with (folder / "ref").open("w", encoding="utf-8") as ref, (folder / "hyp").open("w", encoding="utf-8") as hyp:
        for key, line in enumerate(islice(spliced(lines, lines, " "), pairs)):
            words = [(word, word) for word in line.split()]
            if draw.random() < share_with_numbers:
                words.insert(draw.randint(0, len(words)), number(draw))
            heard = []
            for word in " ".join(said for _, said in words).split():
                slips = [draw.choice(others)] * 3 + ["", f"{word} {draw.choice(others)}"]
                heard.append(draw.choice(slips) if draw.random() < _ERROR_RATE else word)
            print(f"utt_{key}", *(written for written, _ in words), file=ref)
            print(f"utt_{key}", *re.findall(r"[\w']+", " ".join(heard).upper()), file=hyp)


def peer(folder: Path) -> tuple[float, int]:
    """The seconds of the call alone, without reading or starting, and the errors."""
    import jiwer

    sides = ((folder / name).read_text("utf-8").splitlines() for name in ("ref", "hyp"))
    references, hypotheses = ([line.partition(" ")[2] for line in side] for side in sides)
    started = time.perf_counter()
    found = jiwer.process_words(references, hypotheses)
    return time.perf_counter() - started, found.substitutions + found.deletions + found.insertions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--english", type=Path, required=True, help="transcripts with capitals and punctuation")
    parser.add_argument("--pairs", type=int, default=100_000)
    parser.add_argument("--numbers", type=float, default=0.15, help="the share of lines that get a number")
    parser.add_argument("--model", help="also find the words that this model cannot write")
    options = parser.parse_args()
    # In other processes, since Linux counts this one's memory towards its children's peak.
    with tempfile.TemporaryDirectory() as place, ProcessPoolExecutor(1, max_tasks_per_child=1) as helper:
        folder, flags = (
            Path(place),
            ["--json", "--jobs", "1", "--language", "en", *["--model", options.model] * bool(options.model)],
        )
        helper.submit(write, folder, options.english, options.pairs, options.numbers).result()
        command = [sys.executable, "-m", "toolkit", "score", folder / "ref", folder / "hyp", *flags]
        runs = [(helper.submit(peer, folder).result(), cost(command, folder / "out")) for _ in range(_RUNS)]
        (seconds, errors), own = (
            min(each for each, _ in runs),
            min((each for _, each in runs), key=lambda run: run.seconds),
        )
        steps = json.loads((folder / "out").read_bytes())["steps"]
    if steps[0]["errors"] != errors:
        raise SystemExit(f"jiwer counts {errors} errors, and we count {steps[0]['errors']}")
    print(", ".join(f"{step['step']} {step['rate']:.1%}" for step in steps), f"of {steps[0]['words']:,} words")
    print(f"score {own.seconds:.1f} s, {own.megabytes:.0f} MB (target 500 MB); jiwer {seconds:.1f} s")
    print(f"{own.seconds / seconds:.1f}× its time (target 4×)")


if __name__ == "__main__":
    main()
