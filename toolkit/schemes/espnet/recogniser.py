"""ESPnet's models, known by the token_list and token_type of their config."""

from pathlib import PurePosixPath
from typing import Any

from ...files.model.folder import Folder
from ...files.model.members import Member
from ...messages import message
from ...pipeline.parts.evidence import has_keys, has_value, lacks_file, roles
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...pipeline.steps.kept_symbols import add_symbols
from ...results import Found
from ..funasr.recogniser import is_older_config
from ..uncovered import recogniser as uncovered
from .scheme import TOKEN_TYPES, Espnet


@Espnet.has
class EspnetRecogniser(Recogniser):
    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        found = [
            (member, config)
            for member, config in folder.configs("config.yaml", "*.yaml", "*.yml")
            if config.get("token_list") and config.get("token_type") and not is_older_config(config)
        ]
        # A packed model may hold its language model's config too.
        found.sort(key=lambda each: "lm" in each[1])
        return _claim(folder, *found[0]) if found else None


def _claim(folder: Folder, member: Member, config: dict[str, Any]) -> Claim:
    kind, listed = config["token_type"], config["token_list"]
    vocab = member if isinstance(listed, list) else folder.find(listed)
    seen = has_value(member, "token_type", kind)
    if kind not in (*TOKEN_TYPES, "phn"):
        return uncovered.claim("ESPnet", seen, [member], vocab)
    path = config.get("bpemodel") or "bpe.model"
    model = folder.find(path, "bpe_model") if kind == "bpe" else None
    claim = Claim("ESPnet", ("espnet",), [has_keys(member, "ESPnet", "token_list"), seen], [member])
    claim.files = roles(vocab, model)
    claim.settings["token-type"] = Found("word" if kind == "phn" else kind, member.name)
    if kind == "char":
        add_symbols(claim, folder, config.get("non_linguistic_symbols"))
    if vocab is None or (kind == "bpe" and model is None):
        claim.obstacle = lacks_file(PurePosixPath(str(path if vocab else listed)).name)
    elif kind == "phn":
        claim.obstacle = _lacks_step(member, "g2p" if config.get("g2p") else "token_type", config)
    elif config.get("cleaner"):
        claim.obstacle = _lacks_step(member, "cleaner", config)
    return claim


def _lacks_step(member: Member, key: str, config: dict[str, Any]) -> str:
    return message(
        "espnet-lacks-step",
        "{file} asks for the {key} {value!q}, which is not available here, so no ids are given.",
        file=member.name,
        key=key,
        value=", ".join(map(str, config[key])) if isinstance(config[key], list) else str(config[key]),
    )
