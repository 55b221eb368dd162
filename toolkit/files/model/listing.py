"""Collects the files of a folder, an archive or a repository, and notes what is passed over."""

from ... import limits
from ...errors import InputError, file_error
from ...messages import Message, message, plural
from .members import Content, Member
from .weights import named_as_archive

_AUDIO = (".wav", ".flac", ".mp3", ".ogg", ".opus", ".m4a", ".aac", ".sph", ".pcm", ".aiff", ".wma", ".webm", ".mp4")
_NAMES_SHOWN = 5


class MemberList:
    def __init__(self, name: str) -> None:
        self.name = name
        self.contents: dict[str, Content] = {}
        self._links: list[str] = []
        self._repeated: list[str] = []
        self._seen = 0

    def count(self, entries: int = 1) -> None:
        self._seen += entries
        if self._seen > limits.MODEL_MEMBERS:
            raise too_many_members(self.name)

    def wants(self, path: str) -> bool:
        parts = _parts(path)
        is_hidden = any(part.startswith(".") or part in ("__MACOSX", "__pycache__") for part in parts)
        return bool(parts) and not is_hidden and not path.lower().endswith(_AUDIO)

    def add(self, content: Content) -> None:
        path = "/".join(_parts(content.name))
        if path in self.contents:
            self._repeated.append(path)
        self.contents[path] = content

    def add_link(self, path: str) -> None:
        if self.wants(path):
            self._links.append("/".join(_parts(path)))

    def members(self, encoding: str | None, strip_top: bool = False) -> list[Member]:
        tops = {path[: path.find("/") + 1] for path in self.contents}
        top = tops.pop() if strip_top and len(tops) == 1 else ""
        return [Member(path.removeprefix(top), self.contents[path], encoding) for path in sorted(self.contents)]

    def notes(self) -> list[Message]:
        notes = []
        if links := self._links:
            notes.append(
                plural(
                    "bundle-links",
                    "The link {names!q} was not followed. If the model needs it, give the file itself.",
                    "{count:,} links were not followed, such as {names!q}. If the model needs them, give the files.",
                    len(links),
                    names=links[:_NAMES_SHOWN],
                )
            )
        if inner := [path for path in self.contents if named_as_archive(path)]:
            notes.append(
                plural(
                    "bundle-archives",
                    "The archive {names!q} was not opened. If it holds the model, give it by itself.",
                    "{count:,} archives were not opened, such as {names!q}. If one holds the model, give it by itself.",
                    len(inner),
                    names=inner[:_NAMES_SHOWN],
                )
            )
        if self._repeated:
            notes.append(
                message(
                    "bundle-repeated",
                    "The archive has several files under one path, such as {name!q}. The last of them is used.",
                    name=self._repeated[0],
                )
            )
        return notes


def too_many_members(name: str) -> InputError:
    problem = message(
        "bundle-members",
        "it is over the limit of {limit:,} files. Give only the folder of the model.",
        limit=limits.MODEL_MEMBERS,
    )
    return file_error(name, problem)


def _parts(path: str) -> list[str]:
    """A path is only a label here, so the parts that would lead out of the folder are dropped."""
    spelled = path.encode(errors="replace").decode().replace("\\", "/")
    return [part for part in spelled.split("/") if part not in ("", ".", "..")]
