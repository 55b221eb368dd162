"""As much of a coverage report as is drawn. The page keeps it in place of the report, which may be large."""

from collections import Counter
from copy import copy
from itertools import islice
from typing import Any, NamedTuple

from ..api.coverage import NO_FIX, RARE, CoverageReport, SchemeCoverage

_UNKNOWNS_SHOWN, _COMMONEST_SHOWN = 50, 10
_WORDS_SHOWN = 40
_BARS = 30


class CoverageDigest(NamedTuple):
    report: CoverageReport  # without its parts
    parts: list[dict[str, Any]]
    rare_below: int = RARE


class _Bar(NamedTuple):
    shortest: int
    longest: int
    lines: int


class _FirstEntries(NamedTuple):
    texts: list[str]
    total: int


def digest_of(report: CoverageReport) -> CoverageDigest:
    totals = copy(report)
    totals.parts = []
    return CoverageDigest(totals, [*map(_part, report.parts)])


def _part(part: SchemeCoverage) -> dict[str, Any]:
    usage = list(part.usage())
    shown = [*islice(part.unknowns(), _UNKNOWNS_SHOWN), *islice(part.unknowns(tokens=False), _UNKNOWNS_SHOWN)]
    unused, rare = ([row["text"] for row in usage if row["count"] in counts] for counts in (range(1), range(1, RARE)))
    return {
        "setup": part.setup,
        "summary": part.summary(),
        "refusals": part.refusals,
        "misread": part.misreadings(),
        "recoveries": list(part.recoveries()),
        "unknowns": sorted(shown, key=lambda row: -row["count"])[:_COMMONEST_SHOWN],
        "causes": _by_cause(part),
        "distinct": len(part.tally.unknowns),
        "lengths": _binned(part.tally.lengths),
        "entries": len(usage),
        "unused": _FirstEntries(unused[:_WORDS_SHOWN], len(unused)),
        "rare": _FirstEntries(rare[:_WORDS_SHOWN], len(rare)),
        "unmended": sum(lines for kinds, lines in part.tally.needs.items() if NO_FIX in kinds),
    }


def _by_cause(part: SchemeCoverage) -> list[dict[str, Any]]:
    """Groups the unknowns, so that the 26 lower-case letters are one row. Each group keeps its commonest."""
    groups: dict[str, dict[str, Any]] = {}
    for row in sorted((*part.unknowns(), *part.unknowns(tokens=False)), key=lambda row: -row["count"]):
        group = groups.setdefault(row["cause"], {"cause": row["cause"], "count": 0, "distinct": 0, "rows": []})
        group["count"] += row["count"]
        group["distinct"] += 1
        group["rows"] += [row] * (group["distinct"] <= _UNKNOWNS_SHOWN)
    return sorted(groups.values(), key=lambda group: -group["count"])


def _binned(lengths: Counter[int]) -> list[_Bar]:
    width = max(lengths) // _BARS + 1
    bins: Counter[int] = Counter()
    for length, lines in lengths.items():
        bins[length // width] += lines
    return [_Bar(bin * width, (bin + 1) * width - 1, bins[bin]) for bin in range(max(bins) + 1)]
