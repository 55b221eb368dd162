"""Piper's voices, known by their config, or by the metadata of an export for sherpa-onnx."""

from collections.abc import Mapping
from typing import Any

from ...files.model.folder import Folder
from ...files.model.members import Member
from ...files.vocab.vocab import Vocab, checked
from ...messages import message
from ...pipeline.parts.evidence import has_keys, has_value, lacks_file, roles, section, size_in, vocab_of
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...results import Found
from .config import id_lists, stated_settings

_SHERPA = message(
    "piper-in-sherpa",
    "This voice was exported for sherpa-onnx, and these are the ids of piper-tts 1.8.0. sherpa-onnx 2.0.4 has no "
    "espeak-ng: with no lexicon or phonemes it says “Failed to convert”. Up to 1.13.4 it put no pad after ^, and its "
    "espeak-ng was another build, which reads some words differently.",
)


class PiperRecogniser(Recogniser):
    priority = 200

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        export = next((each for each in folder.onnx() if "piper" in each[1].get("comment", "")), None)
        if export and folder.named("lexicon.txt") and export[1].get("has_g2pw") != "1":
            return None  # sherpa-onnx reads it with its lexicon, whatever has_espeak says
        claim = _from_config(folder) or (export and _from_export(folder, *export))
        if claim and export:
            claim.steps_not_run.append(_SHERPA)
            claim.takes = "nothing"
        return claim or None


def _from_config(folder: Folder) -> Claim | None:
    # Other JSON files may be large, so only one that comes alone is read whatever its name.
    names = ("*.json",) if len(folder.members) == 1 else ("*.onnx.json", "*config*.json")
    voices = [each for each in folder.matching(*names) if b'"phoneme_id_map"' in each.source().data]
    for member in voices:
        if not (listed := section(config := folder.config(member), "phoneme_id_map")):
            continue
        claim = Claim("Piper", ("piper",), [has_keys(member, "Piper", "phoneme_id_map")], [member], roles(member))
        claim.settings = {name: Found(value, member.name) for name, value in stated_settings(config).items()}
        claim.output_size = size_in(member, config.get("num_symbols"))
        if len(lists := id_lists(config)) == len(listed) and any(len(ids) != 1 for ids in lists.values()):
            texts = [text for text, ids in lists.items() for _ in ids]
            claim.vocab = checked(Vocab(member.source(), "piper", texts, [id for ids in lists.values() for id in ids]))
        if len(voices) > 1:
            choice = message("piper-many", "There are several voices here, and {file} is used.", file=member.path)
            claim.evidence.append(choice)
            claim.steps_not_run.append(choice)
        return claim
    return None


def _from_export(folder: Folder, member: Member, metadata: Mapping[str, str]) -> Claim:
    vocab = vocab_of(folder, "tokens.txt")
    evidence = has_value(member, "comment", metadata["comment"])
    claim = Claim("Piper (sherpa-onnx)", ("piper",), [evidence], [member], roles(vocab))
    claim.settings = {"voice": Found(metadata["voice"], member.name)} if metadata.get("voice") else {}
    claim.obstacle = None if vocab else lacks_file("tokens.txt")
    if metadata.get("has_g2pw") == "1":
        claim.settings["phoneme-type"] = Found("pinyin", member.name)
    return claim
