"""Coqui's voices, known by their config.json."""

from typing import Any

from ...files.model.folder import Folder
from ...files.model.members import Member
from ...files.vocab.vocab import Vocab, checked
from ...messages import sentences
from ...pipeline.parts.evidence import has_keys, section, size_in
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...results import Found
from . import characters
from .scheme import CONFIG_FORMAT, Coqui, lacking

# XTTS, Bark and Tortoise have tokenizers of their own, and a vocoder has none.
_MODELS = (
    *("vits", "glow_tts", "tacotron", "tacotron2", "align_tts", "fast_pitch", "fast_speech", "fastspeech2"),
    *("speedy_speech", "forward_tts", "overflow", "neuralhmm_tts", "delightful_tts"),
)


@Coqui.has
class CoquiRecogniser(Recogniser):
    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        if any("n_speakers" in metadata for _, metadata in folder.onnx()):  # sherpa-onnx runs this voice
            return None
        for member, config in folder.configs("config.json", "*config*.json"):
            if str(config.get("model")).lower() in _MODELS and section(config, "audio"):
                claim = _claim(member, config, chosen)
                if folder.named("*.pth"):  # before training, num_chars is only a default
                    claim.output_size = size_in(member, section(config, "model_args").get("num_chars"))
                return claim
        return None


def _claim(member: Member, config: dict[str, Any], chosen: dict[str, Any]) -> Claim:
    claim = Claim("Coqui TTS", ("coqui",), [has_keys(member, "Coqui TTS", "model", "audio")], [member])
    built = characters.build(section(config, "characters"), bool(config.get("use_phonemes")))
    if built.texts:
        claim.vocab = checked(Vocab(member.source(), CONFIG_FORMAT, built.texts, range(len(built.texts))))
    values: dict[str, Any] = {
        "text-cleaner": str(config.get("text_cleaner") or ""),
        "language": _language(config),
        "use-phonemes": bool(config.get("use_phonemes")),
        "add-blank": bool(config.get("add_blank", str(config["model"]).lower() == "vits")),
        "enable-eos-bos-chars": bool(config.get("enable_eos_bos_chars")),
    }
    ids = {text: id for id, text in enumerate(built.texts)}
    values |= {
        f"{key}-id": ids[built.specials[key]] if key in built.specials else len(built.texts)
        for key in ("blank", "bos", "eos")
    }
    claim.settings = {
        name: Found(
            value,
            member.name
            if name.replace("-", "_") in config or name.endswith("-id") or (name == "language" and value)
            else "default",
        )
        for name, value in values.items()
    }
    values |= {each.name: each.parse(chosen[each.name]) for each in Coqui.settings if each.name in chosen}
    claim.obstacle = sentences(lacking(values), built.fault) if built.fault else lacking(values)
    return claim


def _language(config: dict[str, Any]) -> str:
    """The one that Coqui gives to the cleaner in synthesis, if the config names exactly one."""
    listed, datasets = (
        found if isinstance(found := config.get(key), list) else [] for key in ("languages", "datasets")
    )
    named = listed or [each["language"] for each in datasets if isinstance(each, dict) and each.get("language")]
    languages = {*map(str, named or filter(None, [config.get("phoneme_language")]))}
    return languages.pop() if len(languages) == 1 else ""
