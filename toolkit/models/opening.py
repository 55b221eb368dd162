"""Opens a model from a place or from single files, and sorts loose files into models."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..arguments import require, require_paths
from ..errors import InputError, file_error
from ..files.model.folder import Folder, parsed, role_of
from ..files.model.members import Member as Member
from ..files.model.model_files import ROLES, Role
from ..files.source import StrPath
from ..messages import message
from .model import Model
from .recognition import BELONGS_FROM, COMPANIONS, agreement, find_claim
from .several import split

if TYPE_CHECKING:
    from ..files.model.bundle import Bundle

_SAMPLES = Model()


def open_model(
    location: StrPath | None = None,
    *,
    vocab: StrPath | None = None,
    bpe_model: StrPath | None = None,
    lexicon: StrPath | None = None,
    seg_dict: StrPath | None = None,
    punc_list: StrPath | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> Model:
    """Open a model as it is shipped. With no argument, each scheme uses its samples.

    Args:
        location: A folder, a zip, a tar, a `.nemo` file, one file, or `hf:ORG/NAME[@REVISION][/PATH]`.
            Only the last form uses the network. If it holds several models, the error names each of them.
        vocab: The file of tokens. Like the next four files, it overrules the model's own.
        bpe_model: The SentencePiece model.
        lexicon: The file that gives each word's tokens.
        seg_dict: FunASR's file that splits English words into pieces.
        punc_list: The labels of a punctuation model.
        format: The vocab's format, if recognition is wrong.
        encoding: The encoding of the text files, if it is not UTF-8.

    >>> model = open_model("vocab/mixed-tokens.txt", bpe_model="vocab/bpe.model")
    >>> model.schemes()[0]
    'cjkchar+bpe'
    """
    paths = dict(zip(ROLES, (vocab, bpe_model, lexicon, seg_dict, punc_list), strict=True))
    return _only(models_at(location, paths, format, encoding), location)


def open_models(location: StrPath, *, format: str | None = None, encoding: str | None = None) -> list[Model]:
    """Open every model that a folder, an archive or a repository holds.

    Args:
        location: As for `open_model`.
        format: The vocabs' format, if recognition is wrong.
        encoding: The encoding of the text files, if it is not UTF-8.

    >>> [model.name for model in open_models("vocab/bpe.model")]
    ['bpe.model']
    """
    require_paths(location=location)
    return models_at(location, {}, format, encoding)


def models_at(
    location: StrPath | None, paths: Mapping[Role, StrPath | None], format: str | None, encoding: str | None
) -> list[Model]:
    require_paths(location=location, **{str(role): path for role, path in paths.items()}, optional=True)
    require(str | None, format=format, encoding=encoding)
    places = tuple(Path(path).absolute() for path in (location, *paths.values()) if path is not None)
    if location is None:
        return _models_in(None, paths, format, encoding, places)
    from ..files.model.bundle import open_bundle  # the archive readers are slow to import

    return _models_in(open_bundle(location, encoding), paths, format, encoding, places)


def model_in(
    bundle: "Bundle | None", paths: Mapping[Role, StrPath | None], format: str | None, encoding: str | None
) -> Model:
    return _only(_models_in(bundle, paths, format, encoding), bundle and bundle.name)


def _only(models: list[Model], location: StrPath | None) -> Model:
    if len(models) == 1:
        return models[0]
    inside = [(model.name or "").partition("/")[2] for model in models]
    example = f"{str(location).rstrip('/')}/{inside[0]}"
    problem = message(
        "model-several",
        "it holds {count:,} models, such as {names}. Name the one that you mean, as in {example}.",
        count=len(models),
        names=inside[:5],
        example=example,
    )
    raise file_error(str(location), problem)


def _models_in(
    bundle: "Bundle | None",
    paths: Mapping[Role, StrPath | None],
    format: str | None,
    encoding: str | None,
    places: tuple[Path, ...] = (),
) -> list[Model]:
    assigned = {role: Member.of_file(path, encoding=encoding) for role, path in paths.items() if path is not None}
    if bundle is None:
        return [Model(None, (), assigned, format, _places=places)]
    name, members, notes = bundle
    if not members:
        raise InputError(message("model-empty", "{name} has no file that could be part of a model.", name=name))
    return [
        Model(f"{name}/{part.path}".rstrip("/"), tuple(part.members), assigned, format, tuple(notes), _places=places)
        for part in split(members)
    ]


def as_model(files: Model | None) -> Model:
    if not isinstance(files, Model | None):
        raise InputError(message("model-type", "The files must come from open_model."))
    return files or _SAMPLES


def model_of(name: str, members: Iterable[Member], assigned: Mapping[Role, Member], format: str | None) -> Model:
    return Model(name, tuple(members), assigned, format)


def read_as(member: Member, role: Role | None, format: str | None) -> tuple[Role, str, int]:
    """A file's role, format and number of entries. The error says what it is instead."""
    role = role or role_of(member)
    file = parsed(member, role, format if role == "vocab" else None)
    return role, file.format, len(file)


def group(loose: Sequence[Member], roles: Mapping[Member, Role]) -> list[list[Member]]:
    """Sorts loose files, oldest first, into models. A file that fits no model joins that of the file before it."""
    groups, rest = [], [*reversed(loose)]
    while claim := find_claim(Folder(rest), {}):
        taken = [member for member in rest if member in (*claim.configs, *claim.files.values(), *claim.belongings)]
        if not taken:
            break
        groups.append(taken)
        rest = [member for member in rest if member not in taken]
    folder = Folder(rest)
    role = {member: role for role in ROLES for member in folder.in_role(role)} | dict(roles)
    groups += [[member] for member in rest if role.get(member) == "vocab"]
    for member in sorted(rest, key=lambda member: not member.name.endswith("model")):
        if role.get(member) in COMPANIONS:
            _place_companion(member, role[member], groups)
    groups = groups or [[]]
    for position, member in enumerate(loose):
        if not any(member in members for members in groups):
            earlier = (members for other in loose[position::-1] for members in groups if other in members)
            next(earlier, groups[0]).append(member)
    return sorted(
        (sorted(members, key=loose.index) for members in groups if members), key=lambda members: loose.index(members[0])
    )


def _place_companion(member: Member, role: Role, groups: list[list[Member]]) -> None:
    def share(members: list[Member]) -> float:
        with suppress(InputError):
            if vocab := model_of("", members, {}, None).files.vocab:
                return agreement(vocab, parsed(member, role))
        return 0.0

    best = max(groups, key=share, default=None)
    # A lexicon cannot be used alone, so it joins even a vocab that lacks many of its phones.
    if best and share(best) >= (BELONGS_FROM if role == "bpe_model" else BELONGS_FROM / 2):
        best.append(member)
    elif role == "bpe_model":
        groups.append([member])
