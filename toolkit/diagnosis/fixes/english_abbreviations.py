"""The words that English abbreviations stand for. CLDR has the months, weekdays and units, but no titles."""

from collections.abc import Sequence
from functools import cache, lru_cache

# A title stands before a name. After a name, some of them mean a road.
TITLES = {
    "mr": "Mister",
    "mrs": "Missus",
    "ms": "Miz",
    "dr": "Doctor",
    "prof": "Professor",
    "st": "Saint",
    "mt": "Mount",
    "ft": "Fort",
    "capt": "Captain",
    "lt": "Lieutenant",
    "sgt": "Sergeant",
    "col": "Colonel",
    "gen": "General",
    "gov": "Governor",
    "sen": "Senator",
    "rep": "Representative",
    "rev": "Reverend",
    "pres": "President",
}
AFTER_A_NAME = {"dr": "Drive", "st": "Street"}
_OTHERS = (
    "ave:Avenue blvd:Boulevard rd:Road ln:Lane hwy:Highway pkwy:Parkway apt:Apartment ste:Suite bldg:Building "
    "jr:Junior sr:Senior inc:Incorporated ltd:Limited corp:Corporation co:Company bros:Brothers dept:department "
    "vs:versus etc:et_cetera e.g:for_example i.e:that_is approx:approximately appt:appointment acct:account "
    "govt:government ext:extension tel:telephone vol:volume fig:figure pp:pages qty:quantity avg:average "
    "est:estimated/established min:minutes/minute/minimum max:maximum hr:hour/hours hrs:hours mins:minutes "
    "secs:seconds tbsp:tablespoons/tablespoon tsp:teaspoons/teaspoon w/:with w/o:without"
)
# People also say these as they are written.
SAID_SHORT = {"e.g": "E G", "i.e": "I E"} | {word: word for word in ("inc", "corp", "co", "max", "etc", "approx")}
_ALSO_NAMES = ("Jan", "Mar", "Jun", "Aug", "Sat", "Wed", "Mon", "Thu")
NEVER_LAST = ("vs", "e.g", "i.e")  # in a sentence
# Without their dot, these are words, names or the names of letters.
_NEEDS_ITS_DOT = frozenset("ms ft col gen sen rep rev pres apt inc co corp bros fig est min max tel vol prof".split())  # noqa: SIM905


@lru_cache(maxsize=20_000)
def senses(abbreviation: str) -> Sequence[str]:
    """`Dr.` gives Doctor and Drive. It is empty for what is not known."""
    key = abbreviation.lower().removesuffix(".")
    if abbreviation.endswith("."):
        return [*_listed().get(key, ()), *(_calendar().get(key, ()) if abbreviation.istitle() else ())]
    if key in _NEEDS_ITS_DOT or abbreviation.isupper() or abbreviation in _ALSO_NAMES:
        return []
    return senses(abbreviation + ".")


@cache
def _listed() -> dict[str, list[str]]:
    found = {key: words.replace("_", " ").split("/") for key, _, words in (e.partition(":") for e in _OTHERS.split())}
    found |= {key: [title, *filter(None, [AFTER_A_NAME.get(key)])] for key, title in TITLES.items()}
    return found | {"ft": ["Fort", "feet"], "ms": ["Miz", "milliseconds"]}


@cache
def _calendar() -> dict[str, list[str]]:
    from babel import Locale

    english = Locale("en")
    names = [*english.months["format"]["wide"].values(), *english.days["format"]["wide"].values()]
    cut = {name[:3].lower(): [name] for name in names if len(name) > 4}
    del cut["sun"]
    return cut | {"sept": cut["sep"], "tues": cut["tue"], "thur": cut["thu"], "thurs": cut["thu"]}
