"""Toolkits that a model's files can name, but that no scheme covers. Their models get no ids."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...files.model.folder import Folder
from ...files.model.members import Member
from ...messages import message
from ...pipeline.parts.evidence import has_keys, has_value, roles, vocab_of
from ...pipeline.parts.recogniser import Claim


class Sign(NamedTuple):
    """It holds if all the keys are there, and the value of the first contains `value`."""

    toolkit: str
    keys: tuple[str, ...]
    value: str = ""
    unless: tuple[str, ...] = ()

    def holds(self, config: dict[str, Any]) -> bool:
        if not all(config.get(key) is not None for key in self.keys) or any(key in config for key in self.unless):
            return False
        return not self.value or self.value in str(config[self.keys[0]]).lower()


# In each table, the first sign that holds decides.
_IN_METADATA = (
    Sign("NeMo (sherpa-onnx)", ("model_type",), "encdec"),
    Sign("sherpa-onnx (g2pW)", ("has_g2pw", "n_speakers"), "1"),
    Sign("sherpa-onnx", ("model_type",)),
)
_IN_CONFIG = (
    Sign("Kokoro", ("model_type",), "style_text_to_speech"),
    Sign("Kokoro", ("istftnet", "plbert")),
    Sign("MeloTTS", ("symbols", "num_tones")),
    Sign("Coqui TTS", ("model", "audio", "run_name")),
    Sign("Coqui TTS", ("characters", "audio")),
    Sign("MMS-TTS (VITS)", ("tokenizer_class",), "vitstokenizer"),
    Sign("MMS-TTS (VITS)", ("model_type",), "vits"),
    Sign("Whisper", ("model_type",), "whisper"),
    Sign("Whisper", ("tokenizer_class",), "whisper"),
    Sign("NeMo", ("target",), "nemo."),
    Sign("NeMo", ("labels", "AudioToTextDataLayer")),
    Sign("NeMo", ("labels", "preprocessor")),
    Sign("SenseVoice", ("model", "tokenizer"), "sensevoice"),
    Sign("FunASR", ("tokenizer", "model", "tokenizer_conf"), "tokenizer"),
    # FunASR's older configs descend from ESPnet's, and the scheme `funasr` may suit them.
    Sign("ESPnet", ("token_type", "token_list"), unless=("predictor", "punc_list", "seg_dict_file")),
    Sign("Transformers", ("tokenizer_class",)),
    Sign("Transformers", ("model_type", "architectures")),
)
_VOCABS = ("*tokens.txt", "tokens.json", "tokenizer.json", "vocab.json", "words.txt", "*tokenizer.model")


def recognise(folder: Folder) -> Claim | None:
    for toolkit, evidence, configs in _sightings(folder):
        return claim(toolkit, evidence, configs, vocab_of(folder, *_VOCABS))
    return None


def claim(toolkit: str, evidence: str, configs: list[Member], vocab: Member | None) -> Claim:
    obstacle = message(
        "model-uncovered",
        "This model belongs to {toolkit}. No scheme covers the way from text to ids that its files describe, so no "
        "ids are given.",
        toolkit=toolkit,
    )
    return Claim(toolkit, (), [evidence], configs, roles(vocab), obstacle=obstacle)


def _sightings(folder: Folder) -> Iterator[tuple[str, str, list[Member]]]:
    yield from _signs(_IN_METADATA, [(member, dict(metadata)) for member, metadata in folder.onnx()])
    yield from _signs(_IN_CONFIG, [*folder.configs("*config*.json", "*.onnx.json", "*.yaml", "*.yml")])


def _signs(
    signs: tuple[Sign, ...], configs: list[tuple[Member, dict[str, Any]]]
) -> Iterator[tuple[str, str, list[Member]]]:
    for sign in signs:
        for member, config in configs:
            if sign.holds(config):
                key = sign.keys[0]
                quotable = isinstance(config[key], str)
                seen = has_value(member, key, config[key]) if quotable else has_keys(member, sign.toolkit, *sign.keys)
                yield sign.toolkit, seen, [member]
