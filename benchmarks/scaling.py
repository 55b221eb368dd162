"""The start of the command, and how time and memory grow with a line and with a vocab.

python -m benchmarks.scaling
"""

import random
import subprocess
import sys
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial

from toolkit import SCHEME_NAMES, Tokenizer, check
from toolkit.files.model.members import Member
from toolkit.files.model.samples import SAMPLES
from toolkit.files.source import Source
from toolkit.files.vocab.reader import read_vocab
from toolkit.models.opening import model_of

_WORDS = [line.split()[0] for line in (SAMPLES / "seg_dict.txt").read_text("utf-8").splitlines()]


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=5))


def cost(work: Callable[[], object]) -> str:
    best = seconds(work)
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{1_000 * best:7.0f} ms {peak / 1e6:6.1f} MB"


def line(length: int) -> str:
    """Han characters, English words in both cases, digits and marks, so that every scheme has much to diagnose."""
    draw = random.Random(length)
    words = (draw.choice([word, word.upper(), f"{word} ", f"{word}, 7 "]) for word in draw.choices(_WORDS, k=length))
    return " ".join(words)[:length]


def encode(scheme: str, text: str) -> None:
    Tokenizer(scheme).encode(text)  # a new one, which remembers no diagnosis


def vocab_file(size: int) -> Source:
    return Source("tokens.txt", "".join(f"{_WORDS[id % len(_WORDS)]}{id} {id}\n" for id in range(size)).encode())


def read_and_check(file: Source) -> None:
    check(model_of(file.name, [], {"vocab": Member.of_bytes(file.name, file.data)}, None))


def main() -> None:
    ours, gradio = (
        seconds(partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True))
        for arguments in (["-m", "toolkit", "encode", "--scheme", "cjkchar", "你好"], ["-c", "import gradio"])
    )
    print(f"encode --scheme cjkchar: {ours:.2f} s; import gradio: {gradio:.2f} s; {ours / gradio:.2f}×")
    print(f"{'characters':14}{500:>20,}{5_000:>20,}")
    for scheme in SCHEME_NAMES:
        print(f"{scheme:14}", *(cost(partial(encode, scheme, line(length))) for length in (500, 5_000)))
    files = [vocab_file(size) for size in (27_000, 270_000)]
    print(f"{'entries':14}{27_000:>20,}{270_000:>20,}")
    print(f"{'read':14}", *(cost(partial(read_vocab, file)) for file in files))
    print(f"{'read and check':14}", *(cost(partial(read_and_check, file)) for file in files))


if __name__ == "__main__":
    main()
