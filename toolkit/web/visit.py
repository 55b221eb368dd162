"""One request's view of a visitor: the state that their browser holds, and their files."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ..errors import InputError
from ..files.model_files import ModelFiles
from ..schemes import scheme_named
from ..tokenizer import Tokenizer
from .store import ExpiredError, Store
from .workspace import Workspace


class Download(NamedTuple):
    name: str
    text: str | None = None
    address: str | None = None  # for a file that is too large to send as text


class Visit:
    """A key of the form `owner:name` is a choice about some files, and ends when they are gone."""

    def __init__(self, store: Store, state: Mapping[str, str]) -> None:
        self.store, self.state = store, dict(state)
        self.changes: dict[str, str | None] = {}
        self.expired: ExpiredError | None = None
        try:
            self.workspace = store.get(self.get("ticket"))
        except ExpiredError as error:
            self.workspace, self.expired = Workspace(), error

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
        owners = (self.workspace.scope, self.get("corpus-id"), "list", "notice")
        self.forget(key for key in self.state if ":" in key and key.partition(":")[0] not in owners)

    def tell(self, place: str, messages: Iterable[str]) -> None:
        """The messages stay in that place until the visitor does something else."""
        self.set(f"notice:{place}", "\n".join(messages))

    def notices(self, place: str) -> list[str]:
        return [*filter(None, self.get(f"notice:{place}").split("\n"))]

    def keep(self, workspace: Workspace) -> None:
        self.set("ticket", self.store.put(self.get("ticket"), workspace))
        self.workspace, self.expired = self.store.get(self.get("ticket")), None

    def key(self, name: str) -> str:
        """The key of a choice about the model's files."""
        return f"{self.workspace.scope}:{name}"

    def choice(self, name: str) -> str:
        return self.get(self.key(name))

    def files(self, scheme: str = "") -> ModelFiles:
        if self.expired:
            raise InputError(str(self.expired))
        return self.workspace.files(self.choice(f"row/{scheme}/vocab"))

    @property
    def uses_samples(self) -> bool:
        return self.files().vocab is None

    def settings(self, scheme: str) -> dict[str, str]:
        """A row's settings hold for every tab. An empty box stands for the default."""
        chosen = self.under(self.key(f"row/{scheme}/"))
        return {each.name: chosen[each.name] for each in scheme_named(scheme).settings if chosen.get(each.name)}

    def tokenizer(self, scheme: str) -> Tokenizer:
        files, settings = self.files(scheme), self.settings(scheme)
        return self.workspace.remembered((scheme, files, *settings.items()), lambda: Tokenizer(scheme, files, settings))


Action = Callable[[Visit, str], Download | None]
