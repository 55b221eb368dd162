"""The shell command that gives what is on screen. It names files as the visitor's own disk does."""

import shlex
from collections import Counter
from collections.abc import Iterable, Sequence

from ..api.catalog import scheme_names
from ..errors import InputError
from ..files.model.hub_address import is_address
from ..files.model.members import Content
from ..messages import message
from ..translation import translated
from . import background, corpus_input
from .uploads import Home, Upload
from .visit import Visit
from .workspace import Card

Rows = Iterable[tuple[Card, str]]

# It quotes no file's name, because some shells run a pasted comment.
_SAME_NAMES = message(
    "command-same-names",
    "Some of your files have the same name. Put those of the first model in a folder model-1, those of the second in "
    "model-2, and so on, or correct the paths below.",
)


def command_for(visit: Visit, verb: str, rows: Rows, *arguments: str, lines: Sequence[str] = ()) -> str:
    """Rows with different settings get separate commands, since `--set` holds for all. `lines` are piped in."""
    alike: dict[tuple[Card, tuple[str, ...]], list[str]] = {}
    for card, scheme in rows:
        if verb in ("encode", "coverage") and not _can_run(visit, card, scheme, exact=verb == "coverage"):
            continue
        flags = (*setting_flags(visit, card, scheme), *flag("language", visit.text_language))
        # The command for keywords makes its own guess, since that depends on the list.
        is_guess = card.uploads and not (
            card.model.owns(scheme) or visit.has_picked(card, scheme) or verb == "keywords"
        )
        alike.setdefault((card, flags), []).extend(flag("guess" if is_guess else "scheme", scheme))
    feed = shlex.join(["printf", r"%s\n", *lines]) + " | " if lines else ""
    disk, commands = Disk(visit), []
    for (card, flags), schemes in alike.items():
        model = ["--model", *disk.model(card)] if card.uploads else []
        commands.append(feed + command(verb, *arguments, *model, *flags, *schemes))
    return disk.explained(commands)


def _can_run(visit: Visit, card: Card, scheme: str, exact: bool) -> bool:
    """A row that cannot run has no result on screen, and a command for it alone would fail."""
    try:
        if background.scheme_is_ready(scheme):
            visit.tokenizer(card, scheme).require_files(exact)
    except Exception:  # The row shows the reason.
        return False
    return True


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
    own = [name for name in scheme_names() if card.model.owns(name)]
    settings = setting_flags(visit, card, own[0]) if len(own) == 1 else []
    scheme = flag("scheme", visit.choice("scheme", card))
    size = flag("model-size", None if model_size is None else str(model_size))
    disk = Disk(visit)
    return disk.explained([command("check", *disk.model(card), *scheme, *settings, *size)])


def diff_command(visit: Visit, old: Card, new: Card) -> str:
    """It is empty if a vocab rests on corrections that `diff` cannot make for one side alone."""
    disk = Disk(visit)
    before, after = (_vocab_arguments(visit, disk, card) for card in (old, new))
    if not (before and after):
        return ""
    return disk.explained([command("diff", before[0], after[0], *before[1:], *after[1:])])


def _vocab_arguments(visit: Visit, disk: "Disk", card: Card) -> list[str]:
    model = visit.model(card)
    if model.files.vocab is None or any(upload.format for upload in card.uploads):
        return []
    if len(whole := disk.model(card)) == 1 and model.files.vocab == card.model.files.vocab:
        return whole
    for upload in card.uploads:
        if upload.member is model.roles.get("vocab") and upload.read().entries == len(model.files.vocab):
            return [disk.place(upload), *disk.encoding_flag(upload)]
    return []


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


def _source(upload: Upload) -> Home | Content:
    """The folder or archive that holds it, or else the file itself, which two cards may share."""
    return upload.came_in or upload.member.content


class Disk:
    """Where the visitor's files lie, seen from the folder in which the command is run.

    The browser gives only a name for each file, folder or archive. Those with the same name get a folder each.
    """

    def __init__(self, visit: Visit) -> None:
        cards = enumerate(visit.workspace.cards, 1)
        numbers: dict[Home | Content, int] = {}
        for number, upload in ((number, upload) for number, card in cards for upload in card.uploads):
            numbers.setdefault(_source(upload), number)
        names = {each: each.location if isinstance(each, Home) else each.name for each in numbers}
        counts, copies = Counter(names.values()), Counter[tuple[int, str]]()
        self._folders: dict[Home | Content, str] = {}
        self._needs_folders = False
        for each, name in names.items():
            if counts[name] > 1 and not (isinstance(each, Home) and is_address(name)):
                copies[numbers[each], name] += 1
                copy = copies[numbers[each], name]
                self._folders[each] = f"model-{numbers[each]}/" + (f"copy-{copy}/" if copy > 1 else "")

    def place(self, upload: Upload) -> str:
        source, member = _source(upload), upload.member
        return self._path(source, f"{source.origin}/{member.path}" if isinstance(source, Home) else member.name)

    def model(self, card: Card) -> list[str]:
        """The model's location, and then the flags that make exactly this card of it."""
        if home := next((each for each in map(_source, card.uploads) if isinstance(each, Home)), None):
            location = self._path(home, home.location)
            inside = [path for path in home.paths if not home.part or f"{path}/".startswith(f"{home.part}/")]
            kept = {upload.member.path: upload for upload in card.uploads if upload.came_in == home}
            covered = [kept[path] for path in inside if path in kept]
            gone = [self._path(home, f"{home.origin}/{path}") for path in inside if path not in kept]
        else:
            location, covered, gone = self.place(card.uploads[0]), [card.uploads[0]], []
        arguments = [location, *(part for place in gone for part in flag("without", place))]
        for upload in card.uploads:
            arguments += flag("with", None if upload in covered else self.place(upload))
            arguments += flag(upload.role.replace("_", "-"), self.place(upload)) if upload.role else []
            arguments += self.encoding_flag(upload)
        return [*arguments, *flag("format", next((upload.format for upload in card.uploads if upload.format), None))]

    def encoding_flag(self, upload: Upload) -> list[str]:
        """Plain `--encoding` would also hold for the other files, and for the text."""
        return flag("encoding-of", upload.member.encoding and f"{self.place(upload)}={upload.member.encoding}")

    def explained(self, commands: list[str]) -> str:
        return "\n".join([*[f"# {translated(_SAME_NAMES)}"] * self._needs_folders, *commands])

    def _path(self, source: Home | Content, path: str) -> str:
        self._needs_folders |= source in self._folders
        return as_path(self._folders.get(source, "") + path)
