"""What several recognisers do alike: look into a config, find the vocab, and say what was seen."""

from typing import Any

from ...files.model.folder import Folder
from ...files.model.members import Member
from ...files.model.model_files import Role
from ...messages import Message, message, sentences
from ...results import Found
from .recogniser import Claim


def section(config: dict[str, Any], key: str) -> dict[str, Any]:
    found = config.get(key)
    return found if isinstance(found, dict) else {}


def size_in(member: Member, value: object) -> Found | None:
    text = str(value)
    return Found(int(text), member.name) if text.isdecimal() and len(text) < 10 and int(text) else None


def vocab_of(folder: Folder, *names: str) -> Member | None:
    """The file with one of these names, or else the first whose content is a vocab."""
    return folder.named(*names) or next(folder.in_role("vocab"), None)


def roles(vocab: Member | None, bpe_model: Member | None = None, lexicon: Member | None = None) -> dict[Role, Member]:
    found: dict[Role, Member | None] = {"vocab": vocab, "bpe_model": bpe_model, "lexicon": lexicon}
    return {role: member for role, member in found.items() if member}


def has_value(member: Member, key: str, value: object) -> Message:
    return message("evidence-value", "In {file}, {key} is {value!q}.", file=member.name, key=key, value=str(value))


def has_keys(member: Member, toolkit: str, *keys: str) -> Message:
    return message(
        "evidence-keys", "{file} has keys that {toolkit} writes: {keys}.", file=member.name, toolkit=toolkit, keys=keys
    )


def has_files(toolkit: str, *members: Member) -> Message:
    names = [member.path for member in members]
    return message("evidence-files", "These file names point to {toolkit}: {names}.", toolkit=toolkit, names=names)


def lacks_file(name: str) -> Message:
    return message("model-lacks-file", "This model needs {name}, which is not among its files. Add it.", name=name)


def not_covered(reason: str) -> str:
    """The obstacle for a toolkit, or a step of one, that no scheme follows."""
    remedy = message(
        "model-bring-function",
        "To get the model's ids, write a function that calls the toolkit and returns a line's tokens. Give it to a "
        "command or to `vocabscope serve` as `--scheme FILE.py:FUNCTION`.",
    )
    return sentences(reason, remedy)


def uncovered_claim(toolkit: str, evidence: str, configs: list[Member], vocab: Member | None) -> Claim:
    obstacle = message(
        "model-uncovered",
        "This model belongs to {toolkit}. No scheme covers the way from text to ids that its files describe, so no "
        "ids are given.",
        toolkit=toolkit,
    )
    return Claim(toolkit, (), [evidence], configs, roles(vocab), obstacle=not_covered(obstacle))
