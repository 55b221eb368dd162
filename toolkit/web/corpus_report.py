"""The view of a finished corpus run."""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

from ..coverage import exports
from ..coverage.report import RARE, CoverageReport, SchemeCoverage
from ..diagnosis.makeup import shown_text
from ..errors import InputError
from ..files.output import whole_file
from ..files.vocab_writer import file_name, own_format
from .corpus_run import FILES
from .html import render

_UNKNOWNS_SHOWN = 100
_BARS = 30


def view(report: CoverageReport, folder: Path) -> str:
    parts = [_part(part) | _extension(part, folder, number) for number, part in enumerate(report.parts, 1)]
    return render("corpus_report.html", report=report, parts=parts, files=FILES, rare=RARE)


def _part(part: SchemeCoverage) -> dict[str, Any]:
    usage = list(part.usage())
    shown = [*islice(part.unknowns(), _UNKNOWNS_SHOWN), *islice(part.unknowns(tokens=False), _UNKNOWNS_SHOWN)]
    return {
        "scheme": part.scheme,
        "summary": part.summary(),
        "recoveries": list(part.recoveries()),
        "unknowns": sorted(shown, key=lambda row: -row["count"])[:_UNKNOWNS_SHOWN],
        "distinct": len(part.tally.unknowns),
        "lengths": _binned(part.tally.lengths),
        "entries": len(usage),
        "unused": [shown_text(part.scheme.vocab, row["text"]) for row in usage if row["count"] == 0],
        "rare": [shown_text(part.scheme.vocab, row["text"]) for row in usage if 0 < row["count"] < RARE],
    }


def _extension(part: SchemeCoverage, folder: Path, number: int) -> dict[str, Any]:
    """The tokens that no fix can replace, and the vocab with them, or why it cannot be written."""
    vocab, added, refusal = part.scheme.vocab, exports.missing_tokens(part), None
    name = f"extended-{number}-{file_name(vocab, own_format(vocab))}"
    try:
        if added:
            with whole_file(folder / name) as file:
                file.write(exports.extended_vocab(part))
    except InputError as error:
        refusal = str(error)
    return {"added": added, "extended": name, "refusal": refusal}


def _binned(lengths: Counter[int]) -> list[tuple[int, int, int]]:
    """The shortest and the longest length of each bar, and its lines."""
    width = max(lengths) // _BARS + 1
    bins: Counter[int] = Counter()
    for length, lines in lengths.items():
        bins[length // width] += lines
    return [(bin * width, (bin + 1) * width - 1, bins[bin]) for bin in range(max(bins) + 1)]
