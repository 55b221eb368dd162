"""What a voice's .onnx.json says."""

from typing import Any

from ...pipeline.parts.evidence import section


def stated_settings(config: dict[str, Any]) -> dict[str, Any]:
    stated = {"voice": section(config, "espeak").get("voice"), "phoneme-type": config.get("phoneme_type")}
    settings: dict[str, Any] = {name: value for name, value in stated.items() if isinstance(value, str)}
    if isinstance(clusters := config.get("vowel_clusters"), list):
        settings["vowel-clusters"] = tuple("".join(each) for each in clusters if _is_cluster(each))
    return settings


def id_lists(config: dict[str, Any]) -> dict[str, list[int]]:
    """Piper gives each phoneme a list of ids, which nearly always has one."""
    listed = section(config, "phoneme_id_map")
    return {text: ids for text, ids in listed.items() if isinstance(ids, list) and all(type(id) is int for id in ids)}


def _is_cluster(parts: object) -> bool:
    return isinstance(parts, list | str) and all(isinstance(part, str) and len(part) == 1 for part in parts)
