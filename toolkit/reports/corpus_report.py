"""The view of a finished corpus run."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import Any

from ..api.coverage import NO_FIX, RARE, CoverageReport, SchemeCoverage
from .html import render

_UNKNOWNS_SHOWN, _COMMONEST_SHOWN = 50, 10
_WORDS_SHOWN = 40
_BARS = 30


def digest(report: CoverageReport) -> dict[str, Any]:
    """As much of the report as the page shows. It is kept in place of the report, which may be large."""
    parts = [*map(_part, report.parts)]
    report.parts = []
    return {"report": report, "parts": parts}


def view(shown: dict[str, Any], files: Mapping[str, str]) -> str:
    """`files` are the labels of the downloads. A report that is sent has none."""
    return render("corpus_report.html", files=files, rare=RARE, **shown)


def _part(part: SchemeCoverage) -> dict[str, Any]:
    usage = list(part.usage())
    shown = [*islice(part.unknowns(), _UNKNOWNS_SHOWN), *islice(part.unknowns(tokens=False), _UNKNOWNS_SHOWN)]
    unused, rare = ([row["text"] for row in usage if row["count"] in counts] for counts in (range(1), range(1, RARE)))
    return {
        "setup": part.setup,
        "summary": part.summary(),
        "recoveries": list(part.recoveries()),
        "unknowns": sorted(shown, key=lambda row: -row["count"])[:_COMMONEST_SHOWN],
        "causes": _by_cause(part),
        "distinct": len(part.tally.unknowns),
        "lengths": _binned(part.tally.lengths),
        "entries": len(usage),
        "unused": (unused[:_WORDS_SHOWN], len(unused)),
        "rare": (rare[:_WORDS_SHOWN], len(rare)),
        "unmended": sum(lines for kinds, lines in part.tally.needs.items() if NO_FIX in kinds),
    }


def _by_cause(part: SchemeCoverage) -> list[dict[str, Any]]:
    """So that the 26 lower-case letters are one row. Each cause keeps its commonest unknowns."""
    groups: dict[str, dict[str, Any]] = {}
    for row in sorted((*part.unknowns(), *part.unknowns(tokens=False)), key=lambda row: -row["count"]):
        group = groups.setdefault(row["cause"], {"cause": row["cause"], "count": 0, "distinct": 0, "rows": []})
        group["count"] += row["count"]
        group["distinct"] += 1
        group["rows"] += [row] * (group["distinct"] <= _UNKNOWNS_SHOWN)
    return sorted(groups.values(), key=lambda group: -group["count"])


def _binned(lengths: Counter[int]) -> list[tuple[int, int, int]]:
    """The shortest and the longest length of each bar, and its lines."""
    width = max(lengths) // _BARS + 1
    bins: Counter[int] = Counter()
    for length, lines in lengths.items():
        bins[length // width] += lines
    return [(bin * width, (bin + 1) * width - 1, bins[bin]) for bin in range(max(bins) + 1)]
