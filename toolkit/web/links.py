"""A link that opens the page on a text and its rows. All of it is in the address, and nothing on the server."""

from urllib.parse import parse_qs, quote, urlencode

from ..api.catalog import scheme_names
from . import compare_rows, files_panel
from .examples import OPENING_TEXT
from .visit import Action, Visit
from .workspace import Card

_HUB = "hf:"


def link_to(visit: Visit) -> str | None:
    """The part of the address after `#`. Uploaded files are the visitor's own, so they have no link."""
    if visit.expired or len(visit.cards) > 1:
        return None
    (card,) = visit.cards
    if card.uploads and not _hub_name(card):
        return None
    schemes = [row.info.name for row in compare_rows.group_of(visit, card).rows]
    fields = {
        "text": visit.get("text", OPENING_TEXT),
        "rows": ",".join(schemes),
        "model": [*filter(None, [_hub_name(card)])],
        "set": [f"{name}/{key}={value}" for name in schemes for key, value in visit.settings(card, name).items()],
    }
    return urlencode(fields, doseq=True, safe=",/:", quote_via=quote, errors="replace")


def _hub_name(card: Card) -> str | None:
    origins = {upload.home and upload.home.location for upload in card.uploads}
    origin = origins.pop() if len(origins) == 1 else None
    return origin if origin and origin.startswith(_HUB) else None


def _open(visit: Visit, link: str) -> None:
    """Files that the visitor already has stay."""
    fields = parse_qs(link, keep_blank_values=True)
    visit.set("tab", "compare")
    visit.forget(["line"])
    for text in fields.get("text", ()):
        visit.set("text", text)
    if names := fields.get("model"):
        visit.set("hub-name", names[0])
        files_panel.ACTIONS["add-from-hub"](visit, "")
        visit.set("hub-link", link)
    else:
        _choose(visit, link, None)


def collect_model(visit: Visit) -> None:
    """The rows and settings of a link wait for its model to arrive from the Hub."""
    link = visit.get("hub-link")
    if card := files_panel.collect_from_hub(visit):
        _choose(visit, link, card)


def _choose(visit: Visit, link: str, card: Card | None) -> None:
    fields = parse_qs(link, keep_blank_values=True)
    for rows in fields.get("rows", ()):
        for scheme in scheme_names():
            # A + that was typed into an address arrives as a space.
            is_shown = f",{scheme},".replace(" ", "+") in f",{rows},".replace(" ", "+")
            visit.set(visit.key(f"show/{scheme}", card), str(is_shown).lower())
        visit.forget_under(visit.key("row/", card))
    for key, _, value in (each.partition("=") for each in fields.get("set", ())):
        visit.set(visit.key(f"row/{key}", card), value)


ACTIONS: dict[str, Action] = {"open-link": _open}
