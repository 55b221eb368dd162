"""The drop zone, and a card for each model, in which its toolkit and its files can be corrected."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .. import Model, limits
from ..api.catalog import FORMATS, ROLES, WEIGHT_SUFFIXES, scheme_info, scheme_names
from ..api.vocabs import disagreement
from ..errors import InputError, file_error
from ..files.model.bundle import Bundle, is_archive, open_bundle
from ..files.model.hub import is_switched_off as hub_is_switched_off
from ..files.model.hub_address import is_address, spelled
from ..messages import message
from ..models.opening import Member
from ..models.several import split
from ..reports.views import guesses_for
from ..translation import translated
from . import hub_fetch
from .failures import drawn, explained
from .html import render
from .storage import uploaded_path
from .uploads import Home, ReadFile, Upload, new_id
from .visit import Action, Visit
from .workspace import Card, Workspace, require_room

# Only two batches of files are parsed at a time on the whole server, which bounds the memory.
_parsing = threading.Semaphore(2)


class _Sent(NamedTuple):
    place: Path
    path: str
    size: int | None = None  # of a safetensors file, of which only the header was sent


class _CardFile(NamedTuple):
    upload: Upload
    summary: ReadFile
    is_used: bool


def view(visit: Visit) -> str:
    return render(
        "files.html",
        visit=visit,
        cards=[drawn(partial(_card, visit, card)) for card in visit.workspace.cards],
        has_hub=not hub_is_switched_off(),
        fetch=hub_fetch.named(visit.get("hub-fetch")),
        limits=limits,
        weights=WEIGHT_SUFFIXES,
    )


def _card(visit: Visit, card: Card) -> str:
    # A card that has lost its vocab keeps its choices for when the vocab is back.
    model = card.model if card.fault else visit.model(card)
    names = {each.id: each.name for each in visit.workspace.cards}

    def draw() -> str:
        with suppress(InputError):  # If a setting is wrong, its row says so.
            if model is not card.model:
                return _drawn(card, model, names, card.fault)
        try:
            return _drawn(card, card.model, names, card.fault)
        except Exception as error:
            return _drawn(card, None, names, card.fault or explained(error))

    return card.remembered(("card", model, visit.language, *names.items()), draw)


def _drawn(card: Card, model: Model | None, names: dict[str, str], fault: str | None) -> str:
    """With no model, the card only lists the files, so that they can be corrected or removed."""
    usable = None if fault else model
    roles = {id(member): role for role, member in usable.roles.items()} if usable else {}
    guesses = guesses_for(usable) if usable else {}
    return render(
        "model_card.html",
        card=card,
        fault=fault,
        identity=model.identify() if model and (usable or model.is_known) else None,
        doubt=usable and disagreement(usable),
        files=[
            _CardFile(each, each.read(roles.get(id(each.member))), id(each.member) in roles) for each in card.uploads
        ],
        configs=[member.path for member in (*model.configs, *model.belongings)] if model else [],
        layers={layer.member: layer for layer in reversed(model.weights.layers)} if model else {},
        guesses=[*map(scheme_info, guesses)],
        others=[scheme_info(name) for name in scheme_names() if name not in guesses],
        models=names,
        roles=ROLES,
        formats=FORMATS,
    )


def _add(visit: Visit, listing: str) -> None:
    """`listing` has each file's place on the server, and its path and size on the visitor's side."""
    homes: dict[str, list[_Sent]] = {}
    for place, relative, *size in json.loads(listing):
        folder, _, inside = str(relative).partition("/")
        homes.setdefault(folder if inside else "", []).append(_Sent(uploaded_path(place), inside or folder, *size))
    loose = homes.pop("", [])
    batches = [_folder(name, files) for name, files in homes.items()]
    batches += [_opened(file.place) for file in loose if is_archive(file.place)]
    # A file that is refused leaves the others in place. Loose files that came together are placed together.
    refusals, accepted = visit.notices("add-files/failed"), list[Upload]()
    for file in (file for file in loose if not is_archive(file.place)):
        with _noting(refusals):
            uploads = [*map(Upload, _read([file]))]
            require_room(uploads, (*visit.workspace.uploads, *accepted))
            accepted += uploads
    for batch in (*batches, accepted):
        with _noting(refusals):
            _keep(visit, batch)
    visit.tell("add-files/failed", refusals)


@contextmanager
def _noting(refusals: list[str]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        refusals.append(explained(error))


def _add_from_hub(visit: Visit, _: str) -> None:
    name = visit.get("hub-name").strip()
    _cancel_hub(visit, "")
    visit.set("hub-fetch", hub_fetch.keep(hub_fetch.Fetch(spelled(name if is_address(name) else f"hf:{name}"))))


def _cancel_hub(visit: Visit, _: str) -> None:
    hub_fetch.end(visit.get("hub-fetch"))
    visit.forget(["hub-fetch", "hub-failure"])


def collect_from_hub(visit: Visit) -> None:
    """Adds the model that the visitor is waiting for, if it has arrived."""
    if not visit.get("hub-fetch"):
        return
    try:
        if (fetch := hub_fetch.named(visit.get("hub-fetch"))) is None:
            raise InputError(
                message(
                    "page-hub-gone", "The download is no longer on the server. If the model is missing, open it again."
                )
            )
        if (bundle := fetch.result()) is None:
            return
        with _parsing:
            uploads = _uploads_of(bundle, fetch.location)
        _keep(visit, uploads)
    except Exception as error:
        _cancel_hub(visit, "")
        visit.set("hub-failure", translated(explained(error)))  # A notice would vanish at the next key press.
        return
    _cancel_hub(visit, "")


def _keep(visit: Visit, batch: Iterable[Upload]) -> None:
    with _parsing:
        before = visit.workspace.cards
        if uploads := [*batch]:
            visit.keep(visit.workspace.adding(uploads))
        for card in (card for card in visit.workspace.cards if card not in before):
            if card.original:
                for name, value in visit.under(f"{card.original}:").items():
                    visit.set(visit.key(name, card), value)
            if not card.fault:
                visit.set("model", card.id)


def _read(files: list[_Sent]) -> Iterator[Member]:
    for place, name, size in files:
        member = Member.of_file(place, name)
        if size is not None:
            member.content.size = int(size)
        if not member.is_weights:
            member.source()
        member.content.detach()  # The uploaded file may be deleted while the visitor still needs it.
        yield member


def _folder(name: str, files: list[_Sent]) -> Iterator[Upload]:
    yield from _by_model([*_read(files)], name, name)


def _opened(archive: Path) -> Iterator[Upload]:
    yield from _uploads_of(open_bundle(archive), archive.name)


def _uploads_of(bundle: Bundle, origin: str) -> list[Upload]:
    if not (members := [member for member in bundle.members if member.matters]):
        raise file_error(bundle.name, message("page-no-model", "no file in it could be part of a model."))
    return [*_by_model(members, bundle.name, origin)]


def _by_model(members: list[Member], name: str, origin: str) -> Iterator[Upload]:
    # Telling models apart parses their files, so what is too large for the page must be refused first.
    require_room([*map(Upload, members)])
    for part in split(members):
        home = Home(new_id(), f"{name}/{part.path}".rstrip("/"), origin, part.path, tuple(m.path for m in part.members))
        yield from (Upload(member, home, came_in=home) for member in part.members)


def _clear(visit: Visit, _: str) -> None:
    _cancel_hub(visit, "")
    visit.keep(Workspace())


def _remove_model(visit: Visit, id: str) -> None:
    visit.keep(visit.workspace.holding({id: ()}))


def _editing(edit: Callable[[Upload, str], Upload | None]) -> Action:
    """The action's value is the id of an upload, and after a space what was chosen for it."""

    def action(visit: Visit, value: str) -> None:
        id, _, chosen = value.partition(" ")
        with _parsing:
            visit.keep(visit.workspace.editing(id, lambda upload: edit(upload, chosen)))

    return action


def _move(visit: Visit, value: str) -> None:
    id, _, target = value.partition(" ")
    with _parsing:
        visit.keep(visit.workspace.moving(id, target))


ACTIONS: dict[str, Action] = {
    "add-files": _add,
    "add-from-hub": _add_from_hub,
    "cancel-hub": _cancel_hub,
    "clear-files": _clear,
    "remove-model": _remove_model,
    "move-file": _move,
    "remove-file": _editing(lambda upload, _: None),
    "set-role": _editing(lambda upload, role: replace(upload, role=next((r for r in ROLES if r == role), None))),
    "set-format": _editing(lambda upload, format: replace(upload, format=format or None, role="vocab")),
    "set-encoding": _editing(lambda upload, name: replace(upload, member=upload.member.with_encoding(name))),
}
