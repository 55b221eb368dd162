"""A link that opens the page on a text and its rows. All of it is in the address, and nothing on the server.

The fields of a second model end in 2, and so on. Opening a link sets the visitor's own work aside, to come back to.
"""

import hashlib
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qs, parse_qsl, quote, urlencode

from .. import InputError, limits
from ..api.catalog import scheme_names
from ..files.model.hub_address import is_address, spelled
from . import compare_rows, files_panel
from .examples import OPENING_TEXT
from .html import render
from .visit import Action, Visit
from .workspace import SAMPLES, Card, Workspace

# The beginnings of keys in the visitor's state. A number follows each.
_ASIDE, _TO_FETCH, _MISSING, _CHANGED = "aside/", "link/fetch/", "link/missing/", "link/changed/"
_UNKNOWN_ROWS = "link/unknown-rows"
_WORK = ("ticket", "text", "text-language", "line", "tab", "model", "hub-name")


class LinkedModel(NamedTuple):
    """What a link says about one model. The names of these fields stand in the address."""

    model: str = ""  # its address on the Hub
    name: str = ""  # only if it has no address
    files: str = ""  # a fingerprint
    toolkit: str = ""
    rows: str | None = None  # None for the model's usual rows
    guesses: str = ""  # those of the rows that nobody picked
    set: tuple[str, ...] = ()

    @classmethod
    def read(cls, link: str, suffix: str = "") -> "LinkedModel":
        fields = parse_qs(link, keep_blank_values=True)
        given = {name: fields[name + suffix] for name in cls._fields if name + suffix in fields}
        settings = tuple(given.pop("set", ()))
        found = cls(**{name: values[0] for name, values in given.items()}, set=settings)
        address = found.model.strip()
        return found._replace(model=address and spelled(address if is_address(address) else f"hf:{address}"))

    def written(self, suffix: str = "") -> str:
        return _query(
            {name + suffix: value for name, value in self._asdict().items() if value != self._field_defaults[name]}
        )


def link_to(visit: Visit) -> str | None:
    """The part of the address after `#`. Of uploaded files, it holds only a name and a fingerprint."""
    if visit.expired:
        return None
    line = _number(visit.get("line"))
    optional = {"line": line and line + 1, "language": visit.text_language}
    start = _query({"text": visit.get("text", OPENING_TEXT)} | {key: value for key, value in optional.items() if value})
    return "&".join([start, *(_linked(visit, card).written(_suffix(at)) for at, card in enumerate(visit.cards))])


def _linked(visit: Visit, card: Card) -> LinkedModel:
    schemes = [row.info.name for row in compare_rows.group_of(visit, card).rows]
    guesses = [name for name in schemes if card.uploads and not (card.model.owns(name) or visit.has_picked(card, name))]
    homes = {upload.came_in for upload in card.uploads}
    address = home.location if len(homes) == 1 and (home := homes.pop()) and is_address(home.origin) else ""
    return LinkedModel(
        model=address,
        name="" if address else card.name,
        files=_fingerprint(card) if card.uploads else "",
        toolkit=visit.choice("scheme", card),
        rows=",".join(schemes),
        guesses=",".join(guesses),
        set=tuple(f"{name}/{key}={value}" for name in schemes for key, value in visit.settings(card, name).items()),
    )


def _fingerprint(card: Card) -> str:
    """It covers the files that decide the ids, and how they are read, but not their names."""

    def compute() -> str:
        facts = [upload.format for upload in card.uploads if upload.format]
        for role, member in (*card.model.roles.items(), *(("config", each) for each in card.model.configs)):
            data = repr(member.metadata).encode() if member.is_weights and role == "config" else member.source().data
            facts.append(f"{role} {member.encoding or ''} {hashlib.sha256(data).hexdigest()}")
        return hashlib.sha256("\n".join(sorted(facts)).encode(errors="replace")).hexdigest()[:12]

    return card.remembered("fingerprint", compute)


def _open(visit: Visit, link: str) -> None:
    linked = {at: LinkedModel.read(link, _suffix(at)) for at in range(limits.PAGE_MODELS)}
    wanted = {each.files for each in linked.values() if each.files}
    same = {
        _fingerprint(card): card for card in visit.workspace.cards if not card.fault and _fingerprint(card) in wanted
    }
    if (work := _take_work(visit)).keys() - {"tab"}:
        visit.set(f"{_ASIDE}{len(visit.under(_ASIDE))}", urlencode(work, errors="replace"))
    fields = dict(parse_qsl(link, keep_blank_values=True))
    visit.set("tab", "compare")
    visit.set("text", fields.get("text", OPENING_TEXT))
    visit.set("text-language", fields.get("language", ""))
    visit.set("line", str(max(_number(fields.get("line", "")) - 1, 0)))
    for at, each in linked.items():
        if each.model or each.name:
            visit.set(f"{_MISSING}{at}", each.written())
        if each.model and each.files not in same:
            visit.set(f"{_TO_FETCH}{at}", each.model)
    unknown = {name for each in linked.values() for name in _names(each.rows or "")} - {*map(_plain, scheme_names())}
    visit.set(_UNKNOWN_ROWS, ", ".join(sorted(unknown)))
    visit.keep(Workspace(tuple(same.values())))
    _choose(visit, linked[0]._replace(toolkit="", guesses=""), SAMPLES)


def _take_work(visit: Visit) -> dict[str, str]:
    """Removes the text, the models and the choices about them from the state. The files stay under their ticket."""
    owners = ("link/", *(f"{card.id}:" for card in (SAMPLES, *visit.workspace.cards)))
    work = {key: value for key, value in visit.state.items() if key in _WORK or key.startswith(owners)}
    files_panel.ACTIONS["cancel-hub"](visit, "")
    visit.forget(work)
    return work


def _leave(visit: Visit, _: str) -> None:
    if not (earlier := visit.get(latest := f"{_ASIDE}{len(visit.under(_ASIDE)) - 1}")):
        return
    visit.keep(Workspace())
    _take_work(visit)
    visit.forget([latest])
    for key, value in parse_qsl(earlier, keep_blank_values=True):
        visit.set(key, value)
    visit.find_workspace()


def follow(visit: Visit) -> None:
    """Fetches a link's models one by one. Its choices wait until a model arrives, from the Hub or from the visitor."""
    for earlier in visit.under(_ASIDE).values():
        with suppress(InputError):  # Asking for the files keeps them. If they are gone, going back says so.
            visit.store.get(dict(parse_qsl(earlier)).get("ticket", ""))
    files_panel.collect_from_hub(visit)
    usable = [card for card in visit.workspace.cards if not card.fault]
    for at, written in visit.under(_MISSING).items():
        linked = LinkedModel.read(written)
        same = [card for card in usable if _fingerprint(card) == linked.files][-1:]
        fetched = [c for c in usable if any(each.came_in and each.came_in.origin == linked.model for each in c.uploads)]
        for card in same or fetched:
            _choose(visit, linked, card)
            visit.forget([_MISSING + at])
            usable.remove(card)
        if fetched and linked.files and not same:
            visit.set(_CHANGED + at, linked.model)
    if not visit.get("hub-fetch") and (waiting := visit.under(_TO_FETCH)):
        visit.forget([_TO_FETCH + min(waiting)])
        visit.set("hub-name", waiting[min(waiting)])
        files_panel.ACTIONS["add-from-hub"](visit, "")


def _choose(visit: Visit, linked: LinkedModel, card: Card) -> None:
    choices = {"scheme": linked.toolkit}
    if linked.rows is not None:
        rows, guesses = _names(linked.rows), _names(linked.guesses)
        choices |= {
            f"show/{name}": str(_plain(name) in rows).lower() for name in scheme_names() if _plain(name) not in guesses
        }
    for key, _, value in (each.partition("=") for each in linked.set):
        choices[f"row/{key}"] = value
    for key, value in choices.items():
        if value:
            visit.set(visit.key(key, card), value)


def view(visit: Visit) -> str:
    missing = [] if visit.get("hub-fetch") else map(LinkedModel.read, visit.under(_MISSING).values())
    return render(
        "link.html",
        has_earlier_work=bool(visit.under(_ASIDE)),
        missing=[each.model or each.name for each in missing],
        changed=[*visit.under(_CHANGED).values()],
        unknown_rows=visit.get(_UNKNOWN_ROWS),
    )


def _names(rows: str) -> set[str]:
    return {*filter(None, _plain(rows).split(","))}


def _plain(name: str) -> str:
    """A + that was typed into an address arrives as a space."""
    return name.replace(" ", "+")


def _suffix(position: int) -> str:
    return str(position + 1) if position else ""


def _number(digits: str) -> int:
    return int(digits) if digits.isdecimal() and len(digits) < 9 else 0


def _query(fields: dict[str, object]) -> str:
    return urlencode(fields, doseq=True, safe=",/:", quote_via=quote, errors="replace")


ACTIONS: dict[str, Action] = {"open-link": _open, "leave-link": _leave}
