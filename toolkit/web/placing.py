"""Which model on the page newly dropped files belong to. The files that a model has are never taken from it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from .. import InputError, Model
from ..models.opening import Member, model_of
from ..models.recognition import BELONGS_FROM, agreement
from .uploads import Upload, new_id

Files = tuple[Upload, ...]

_WORD = re.compile(rb'[^\s\d",:]+')  # Ids are left out, because one inserted token changes all that follow.
_EDITED_SHARE, _EDITED_WORDS = 0.1, 2


def model_from(files: Files, name: str = "") -> Model:
    assigned = {upload.role: upload.member for upload in files if upload.role}
    format = next((upload.format for upload in files if upload.format), None)
    return model_of(name, (upload.member for upload in files), assigned, format)


def used(files: Files) -> set[Member]:
    model, found = model_from(files), set[Member]()
    with suppress(InputError):
        found.update(model.configs, model.belongings)
        # A toolkit's model that is still incomplete already has a use for its files.
        found.update(model.roles.values() if model.is_known or model.files else ())
    return found


def namesake(new: Upload, files: Sequence[Upload]) -> Upload | None:
    found = [old for old in files if old.member.name == new.member.name]
    return max(found, key=lambda old: old.member.path == new.member.path, default=None)


def welcome(files: Files, new: Files) -> float:
    """How well the new files complete a model. It is 0 if either side would lose the use of a file."""
    if any(namesake(upload, files) for upload in new):
        return 0
    before, brought, after = used(files), used(new), used(files + new)
    if not (before | brought <= after and after - before and after - brought):
        return 0
    model, share = model_from(files + new), 1.0
    with suppress(InputError):
        vocab, bpe_model, lexicon = model.files.vocab, model.files.bpe_model, model.files.lexicon
        for role, companion in (("bpe_model", bpe_model), ("lexicon", lexicon)):
            pair = {member for name, member in model.roles.items() if name in (role, "vocab")}
            if vocab and companion and not (pair <= before or pair <= brought):
                share = min(share, agreement(vocab, companion))
                # A model takes a lexicon that suits it badly, because its card then says what is wrong.
                is_asked_for = model.is_known or (share > 0 and model.roles.get("vocab") in before)
                if share < (BELONGS_FROM if role == "bpe_model" else 0 if is_asked_for else BELONGS_FROM / 2):
                    return 0
    return 1 + model.is_known + share


def stands_alone(files: Files) -> bool:
    """Whether the files are a model, or the start of one."""
    model = model_from(files)
    with suppress(InputError):
        return model.is_known or model.files.vocab is not None
    return False


def are_strays(new: Files, files: Files) -> bool:
    """Whether the new files are no model, and do no harm among these."""
    return not (stands_alone(new) or any(namesake(each, files) for each in new)) and used(files) <= used(files + new)


def stands_in_for_used(new: Files, files: Files) -> bool:
    return any(old.member in used(files) for each in new if (old := namesake(each, files)))


def has_all(files: Files, new: Files) -> bool:
    return all((old := namesake(upload, files)) and _is_same(upload.member, old.member) for upload in new)


def is_edited_copy(new: Files, files: Files) -> bool:
    """Whether the files that count have the names of a model's own, and nearly their content."""
    members = used(new)
    pairs = [(each, namesake(each, files)) for each in new if each.member in members or not members]
    return all(old and _is_alike(each.member, old.member) for each, old in pairs)


def replaced(files: Files, new: Files) -> Files:
    """Each new file takes the place of the one with its name, and what the visitor has said about that."""
    successors = {namesake(upload, files) or upload: upload for upload in new}
    kept = [_succeeding(old, successors.pop(old)) if old in successors else old for old in files]
    return (*kept, *successors.values())


def copied(files: Files) -> Files:
    return tuple(replace(upload, id=new_id()) for upload in files)


def _succeeding(old: Upload, new: Upload) -> Upload:
    successor = replace(new, role=new.role or old.role, format=new.format or old.format)
    if old.member.encoding and successor.read().error:  # The copy may have been saved as UTF-8.
        return replace(successor, member=new.member.with_encoding(old.member.encoding))
    return successor


def _is_same(new: Member, old: Member) -> bool:
    if new.is_weights or old.is_weights:
        return (new.size, new.content.head, new.content.header) == (old.size, old.content.head, old.content.header)
    return new.size == old.size and new.source().data == old.source().data


def _is_alike(new: Member, old: Member) -> bool:
    if new.is_weights or old.is_weights:
        return _is_same(new, old)
    with suppress(InputError):
        ours, theirs = (set(_WORD.findall(member.source().data)) for member in (new, old))
        shared, edited = len(ours & theirs), len(ours ^ theirs)
        return edited < shared and edited <= max(_EDITED_WORDS, _EDITED_SHARE * shared)
    return False
