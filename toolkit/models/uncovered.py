"""Toolkits that a model's files can name, but that no scheme covers. Their models get no ids."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..files.model.folder import Folder
from ..files.model.members import Member
from ..pipeline.parts.evidence import has_keys, has_value, uncovered_claim, vocab_of
from ..pipeline.parts.recogniser import Claim


class Clue(NamedTuple):
    """It holds if all the keys are there, and the value of the first contains `value`."""

    toolkit: str
    keys: tuple[str, ...]
    value: str = ""
    unless: tuple[str, ...] = ()

    def holds(self, config: dict[str, Any]) -> bool:
        if not all(config.get(key) is not None for key in self.keys) or any(key in config for key in self.unless):
            return False
        return not self.value or self.value in str(config[self.keys[0]]).lower()


# In each table, the first clue that holds decides.
_IN_METADATA = (
    Clue("NeMo (sherpa-onnx)", ("model_type",), "encdec"),
    Clue("sherpa-onnx (g2pW)", ("has_g2pw", "n_speakers"), "1"),
    Clue("sherpa-onnx", ("model_type",)),
)
_IN_CONFIG = (
    Clue("Kokoro", ("model_type",), "style_text_to_speech"),
    Clue("Kokoro", ("istftnet", "plbert")),
    Clue("MeloTTS", ("symbols", "num_tones")),
    Clue("Coqui TTS", ("model", "audio", "run_name")),
    Clue("Coqui TTS", ("characters", "audio")),
    Clue("MMS-TTS (VITS)", ("tokenizer_class",), "vitstokenizer"),
    Clue("MMS-TTS (VITS)", ("model_type",), "vits"),
    Clue("Whisper", ("model_type",), "whisper"),
    Clue("Whisper", ("tokenizer_class",), "whisper"),
    Clue("NeMo", ("target",), "nemo."),
    Clue("NeMo", ("labels", "AudioToTextDataLayer")),
    Clue("NeMo", ("labels", "preprocessor")),
    Clue("SenseVoice", ("model", "tokenizer"), "sensevoice"),
    Clue("FunASR", ("tokenizer", "model", "tokenizer_conf"), "tokenizer"),
    # FunASR's older configs descend from ESPnet's, and the scheme `funasr` may suit them.
    Clue("ESPnet", ("token_type", "token_list"), unless=("predictor", "punc_list", "seg_dict_file")),
    Clue("Transformers", ("tokenizer_class",)),
    Clue("Transformers", ("model_type", "architectures")),
)
_VOCABS = ("*tokens.txt", "tokens.json", "tokenizer.json", "vocab.json", "words.txt", "*tokenizer.model")


def recognise(folder: Folder) -> Claim | None:
    for toolkit, evidence, configs in _sightings(folder):
        return uncovered_claim(toolkit, evidence, configs, vocab_of(folder, *_VOCABS))
    return None


def _sightings(folder: Folder) -> Iterator[tuple[str, str, list[Member]]]:
    yield from _clues(_IN_METADATA, [(member, dict(metadata)) for member, metadata in folder.onnx()])
    yield from _clues(_IN_CONFIG, [*folder.configs("*config*.json", "*.onnx.json", "*.yaml", "*.yml")])


def _clues(
    clues: tuple[Clue, ...], configs: list[tuple[Member, dict[str, Any]]]
) -> Iterator[tuple[str, str, list[Member]]]:
    for clue in clues:
        for member, config in configs:
            if clue.holds(config):
                key = clue.keys[0]
                quotable = isinstance(config[key], str)
                seen = has_value(member, key, config[key]) if quotable else has_keys(member, clue.toolkit, *clue.keys)
                yield clue.toolkit, seen, [member]
