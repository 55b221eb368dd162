"""The shell command that gives what is on screen. It names files as the visitor's own disk does."""

import shlex
from collections.abc import Iterable, Iterator, Sequence

from ..errors import InputError
from ..models.fit import Purpose
from . import corpus_input
from .visit import Visit
from .workspace import Card

Rows = Iterable[tuple[Card, str]]

_TASKS: dict[str, Purpose] = {
    "encode": "encode",
    "decode": "decode",
    "coverage": "coverage",
    "fix": "coverage",
    "extend": "coverage",
}


def command_for(visit: Visit, verb: str, rows: Rows, *arguments: str, lines: Sequence[str] = ()) -> str:
    """Rows with different settings get separate commands, since `--set` holds for all. `lines` are piped in."""
    alike: dict[tuple[Card, tuple[str, ...]], list[str]] = {}
    for card, scheme in rows:
        language = visit.choice("language", card).strip()
        flags = (*model_flags(card), *setting_flags(visit, card, scheme), *flag("language", language))
        alike.setdefault((card, flags), []).append(scheme)
    feed = shlex.join(["printf", r"%s\n", *lines]) + " | " if lines else ""
    return "\n".join(
        feed + command(verb, *arguments, *flags, *_scheme_flags(visit, card, verb, schemes))
        for (card, flags), schemes in alike.items()
    )


def _scheme_flags(visit: Visit, card: Card, verb: str, schemes: list[str]) -> list[str]:
    """Guesses that the command would make by itself are not named, so that it calls them guesses too."""
    is_open = card.uploads and not card.model.is_known and not any(visit.has_picked(card, name) for name in schemes)
    if is_open and verb in _TASKS:
        guesses = card.model.schemes(_TASKS[verb])
        if schemes == (guesses[:1] if verb == "fix" else guesses):
            return []
    return [part for name in schemes for part in flag("scheme", name)]


def command_on_lines(visit: Visit, verb: str, rows: Rows, lines: Sequence[str], *arguments: str) -> str:
    """For `encode` and `decode`. As an argument, a line that starts with a hyphen would be taken for a flag."""
    if any(line.startswith("-") for line in lines):
        return command_for(visit, verb, rows, *arguments, lines=lines)
    return command_for(visit, verb, rows, *lines, *arguments) if lines else ""


def corpus_command(visit: Visit, verb: str, rows: Rows, *arguments: str) -> str:
    """For a step of the Corpus tab. It is empty until there is a corpus."""
    try:
        return command_for(visit, verb, rows, *corpus_arguments(visit), *arguments)
    except InputError:
        return ""


def corpus_arguments(visit: Visit) -> list[str]:
    """The corpus and how it is read, to stand first among the arguments of `command_for`."""
    options = corpus_input.read_options(visit)
    return [
        *(as_path(path.name) for path in corpus_input.corpus(visit).paths),
        *flag("layout", options.layout),
        *flag("column", options.column),
        *flag("text-encoding", options.encoding),
    ]


def check_command(visit: Visit, card: Card, model_size: int | None) -> str:
    if not card.uploads:
        return ""  # the samples have no name on the visitor's disk
    own = visit.model(card).identify().candidates if card.model.is_known else []
    settings = setting_flags(visit, card, own[0]) if len(own) == 1 else []
    size = flag("model-size", None if model_size is None else str(model_size))
    return command("check", _vocab_place(card), *file_flags(card), *settings, *size)


def diff_command(old: Card, new: Card) -> str:
    """It is empty if the visitor has corrected a role or a format, because `diff` has no such flag for one side."""
    if any(upload.role or upload.format for upload in (*old.uploads, *new.uploads)):
        return ""
    places = _vocab_place(old), _vocab_place(new)
    return command("diff", *places) if places[0] != places[1] else ""


def _vocab_place(card: Card) -> str:
    roles = card.model.roles
    return location(card) or as_path((roles.get("vocab") or roles["bpe_model"]).name)


def command(verb: str, *arguments: str) -> str:
    return shlex.join(["vocabscope", verb, *arguments])


def flag(name: str, value: str | None) -> list[str]:
    if not value:
        return []
    return [f"--{name}={value}"] if value.startswith("-") else [f"--{name}", value]


def as_path(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name


def setting_flags(visit: Visit, card: Card, scheme: str) -> list[str]:
    return [part for name, value in visit.settings(card, scheme).items() for part in flag("set", f"{name}={value}")]


def model_flags(card: Card) -> list[str]:
    return [*flag("model", location(card)), *file_flags(card)]


def location(card: Card) -> str | None:
    """The value of `--model`. Loose files that name their toolkit are read together, so it is `.` for them."""
    if not card.uploads:
        return None
    if (home := card.uploads[0].home) and home.origin:
        return as_path(home.location)
    if len(card.uploads) == 1 and not card.uploads[0].role:
        return as_path(card.uploads[0].member.name)
    return "." if card.model.is_known else None


def file_flags(card: Card) -> Iterator[str]:
    """The files that the location does not account for, and the visitor's corrections."""
    origin, is_placed = _origin(card), location(card) is not None
    roles = {upload.role: upload.member for upload in card.uploads if upload.role} if is_placed else card.model.roles
    for role, member in roles.items():
        yield from flag(role.replace("_", "-"), f"{origin}/{member.path}" if origin else member.name)
    yield from flag("format", next((upload.format for upload in card.uploads if upload.format), None))


def _origin(card: Card) -> str:
    home = card.uploads[0].home if card.uploads else None
    return home.origin if home else ""
