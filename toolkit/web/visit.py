"""One request's view of a visitor: the state that their browser holds, and their files."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from .. import InputError, Model, Tokenizer
from ..api.catalog import no_such_scheme, scheme_info, scheme_names
from ..translation import LANGUAGES, translated
from .store import ExpiredError, Store
from .workspace import SAMPLES, Card, Workspace


class Download(NamedTuple):
    name: str
    text: str | None = None
    address: str | None = None  # for a file that is too large to send as text


class Visit:
    """A key of the form `owner:name` is a choice about some files, and ends when they are gone."""

    def __init__(self, store: Store, state: Mapping[str, str]) -> None:
        self.store, self.state = store, dict(state)
        self.changes: dict[str, str | None] = {}
        self.shown_notices: list[str] = []  # the places whose notices some part of the page has asked for
        self.find_workspace()

    def find_workspace(self) -> None:
        self.expired: ExpiredError | None = None
        try:
            self.workspace = self.store.get(self.get("ticket"))
        except ExpiredError as error:
            self.workspace, self.expired = Workspace(), error

    @property
    def language(self) -> str:
        """The visitor's choice, else the browser's."""
        wanted = (self.get("reader") or self.get("browser")).partition("-")[0].lower()
        return wanted if wanted in LANGUAGES else "en"

    @property
    def text_language(self) -> str | None:
        """It belongs to the text, so it holds for every model. One letter is only the start of a language's code."""
        typed = self.get("text-language").strip()
        return typed if len(typed) > 1 else None

    def get(self, key: str, default: str = "") -> str:
        return self.state.get(key, default)

    def set(self, key: str, value: str) -> None:
        self.state[key] = self.changes[key] = value

    def forget(self, keys: Iterable[str]) -> None:
        for key in [key for key in keys if key in self.state]:
            del self.state[key]
            self.changes[key] = None

    def under(self, prefix: str) -> dict[str, str]:
        return {key.removeprefix(prefix): value for key, value in self.state.items() if key.startswith(prefix)}

    def forget_under(self, prefix: str) -> None:
        self.forget(prefix + name for name in self.under(prefix))

    def forget_orphans(self) -> None:
        owners = (
            *(card.id for card in self.workspace.cards or [SAMPLES]),
            self._card().id,
            self.get("corpus-id"),
            "list",
            "notice",
        )
        self.forget(key for key in self.state if ":" in key and key.partition(":")[0] not in owners)

    def tell(self, place: str, messages: Iterable[str]) -> None:
        """The messages stay in that place until the visitor does something else."""
        self.set(f"notice:{place}", "\n".join(map(translated, messages)))

    def notices(self, place: str) -> list[str]:
        self.shown_notices.append(place)
        return [*filter(None, self.get(f"notice:{place}").split("\n"))]

    def keep(self, workspace: Workspace) -> None:
        self.set("ticket", self.store.put(self.get("ticket"), workspace))
        self.workspace, self.expired = self.store.get(self.get("ticket")), None

    @property
    def cards(self) -> list[Card]:
        """The usable models, or else the samples."""
        if self.expired:
            raise InputError(self.expired.message)
        return [card for card in self.workspace.cards if not card.fault] or [SAMPLES]

    @property
    def card(self) -> Card:
        """The model of the tabs that show one at a time."""
        return next((card for card in self.cards if card.id == self.get("model")), self.cards[-1])

    def _card(self) -> Card:
        return SAMPLES if self.expired else self.card

    def key(self, name: str, card: Card | None = None) -> str:
        """The key of a choice about a model."""
        return f"{(card or self._card()).id}:{name}"

    def choice(self, name: str, card: Card | None = None) -> str:
        return self.get(self.key(name, card))

    def settings(self, card: Card, scheme: str) -> dict[str, str]:
        """A row's settings hold for every tab. An empty box stands for the value from the files."""
        chosen = self.under(self.key(f"row/{scheme}/", card))
        return {each.name: chosen[each.name] for each in scheme_info(scheme).settings if chosen.get(each.name)}

    def model(self, card: Card) -> Model:
        """With the visitor's choice of scheme, and with the settings of its own scheme, which may choose its vocab."""
        scheme = self.choice("scheme", card) if self.choice("scheme", card) in scheme_names() else None
        own = [name for name in scheme_names() if card.model.owns(name)]
        settings = self.settings(card, own[0]) if len(own) == 1 else {}
        return card.remembered(("model", scheme, *settings.items()), lambda: card.model.choosing(scheme, settings))

    def tokenizer(self, card: Card, scheme: str) -> Tokenizer:
        if scheme not in scheme_names():
            raise no_such_scheme(scheme)
        settings = self.settings(card, scheme)
        language = self.text_language
        is_guess = not self.has_picked(card, scheme)
        key = (scheme, language, is_guess, *settings.items())
        return card.remembered(key, lambda: Tokenizer(scheme, card.model, settings, language, is_guess=is_guess))

    def has_picked(self, card: Card, scheme: str) -> bool:
        """Whether the visitor has named this scheme for the model, in any tab."""
        is_ticked = "true" in (self.choice(f"show/{scheme}", card), self.choice(f"corpus/{scheme}", card))
        return is_ticked or scheme in (self.choice("scheme", card), self.choice("keyword-scheme", card))


Action = Callable[[Visit, str], Download | None]
