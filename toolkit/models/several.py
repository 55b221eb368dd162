"""Tells apart the models in a folder, an archive or a repository that holds several."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from ..errors import InputError
from ..files.model.folder import Folder
from ..files.model.members import Member
from ..files.model.weights import GGML_NAMES
from ..files.vocab import ggml
from .recognition import USUAL_VOCABS, companions_in, find_claim

_VOCABS = (*USUAL_VOCABS, "*tokens.txt", "vocabulary.*")


class Part(NamedTuple):
    """One model's files. `state` says whether a config names its toolkit, and whether it then has all that it needs."""

    path: str  # of its folder, or of its main file if it shares the folder
    members: list[Member]
    state: Literal["whole", "lacking", "bare"] = "bare"


def split(members: Sequence[Member]) -> list[Part]:
    """Always at least one part. If it is the only one, it has all the files and an empty path."""
    is_flat = not any("/" in member.path for member in members if member.matters)
    if is_flat and not _main_files(Folder(members)):
        return [Part("", [*members])]  # Most folders end here, with nothing read.
    parts = _parts_under("", [*members])
    Folder(members).require_arrived()
    return parts if len(parts) > 1 else [Part("", [*members])]


def _parts_under(prefix: str, members: list[Member]) -> list[Part]:
    here, below = [], dict[str, list[Member]]()
    for member in members:
        name, slash, _ = member.path.removeprefix(prefix).partition("/")
        if not slash:
            here.append(member)
        elif member.matters:
            below.setdefault(f"{prefix}{name}/", []).append(member)
    path, folder = prefix.rstrip("/"), Folder(here)
    own = _parts_in(path, folder)
    # A model's subfolders hold its checkpoints, exports and parts. ESPnet's meta.yaml ties such folders together.
    if (len(own) == 1 and own[0].state != "bare") or folder.named("meta.yaml"):
        return [Part(path, members, own[0].state if own else "whole")]
    inner = [part for name, files in below.items() for part in _parts_under(name, files)]
    states = {part.state for part in own + inner}
    # A config finds its vocab in a neighbouring folder, as with icefall's exp/ and data/, and a vocab its BPE model.
    has_one_vocab = len(own) == 1 or sum(bool(Folder(part.members).named(*_VOCABS)) for part in own + inner) == 1
    if states == {"lacking", "bare"} or (states == {"bare"} and has_one_vocab) or len(own + inner) == 1:
        return [Part(path, members, "whole" if "lacking" in states and len(states) > 1 else states.pop())]
    if len(own) == 1 and (vocab := folder.named(*_VOCABS, "*.model")):
        own = [own[0]._replace(path=vocab.path)]
    return own + inner


def _parts_in(path: str, folder: Folder) -> list[Part]:
    """The models among the files that lie directly in one folder."""
    claim = None
    with suppress(InputError):  # It is raised again when that model is used.
        claim = find_claim(folder, {})
    mains = _main_files(folder)
    if mains and mains[0].name.endswith(".json"):
        named = {main: (main.name, main.name.removesuffix(".json")) for main in mains}
        return [Part(main.path, [m for m in folder.members if m.name in named[main]], "whole") for main in mains]
    if mains and mains[0].is_weights and claim and claim.toolkit == "whisper.cpp":
        return [Part(main.path, [main], "whole") for main in mains if ggml.sizes_in(main.content.head)]
    if claim and claim.configs:
        lacks_a_file = getattr(claim.obstacle, "code", "") == "model-lacks-file"
        if claim.schemes or claim.files or claim.toolkit not in ("sherpa-onnx", "Transformers"):
            return [Part(path, folder.members, "lacking" if lacks_a_file else "whole")]
        return []  # a network that has no tokens, such as a vocoder
    if vocabs := [member for member in folder.in_role("vocab") if member in mains] if mains else []:
        return [Part(vocab.path, [vocab, *companions_in(folder, vocab)]) for vocab in vocabs]
    return [Part(path, folder.members)] if claim or folder.named(*_VOCABS, "*.model") else []


def _main_files(folder: Folder) -> list[Member]:
    """Files of which a model has only one, if there are several."""
    names = ("*.onnx.json", "*tokens*.txt", GGML_NAMES)
    return next((found for name in names if len(found := folder.matching(name)) > 1), [])
