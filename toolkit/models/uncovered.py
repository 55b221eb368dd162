"""Toolkits that a model's files can name, but that no scheme covers. Their models get no ids."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, NamedTuple

from ..errors import InputError
from ..files.model.folder import Folder, parsed
from ..files.model.members import Member
from ..messages import message
from ..pipeline.parts.evidence import has_files, has_keys, has_value, section, uncovered_claim, vocab_of
from ..pipeline.parts.recogniser import Claim, Recogniser


class Clue(NamedTuple):
    """It holds if all the keys are there, and the value of the first contains `value`. A dot leads into a section."""

    toolkit: str
    keys: tuple[str, ...]
    value: str = ""
    unless: tuple[str, ...] = ()

    def holds(self, config: dict[str, Any]) -> bool:
        if not all(_at(config, key) is not None for key in self.keys) or any(key in config for key in self.unless):
            return False
        return not self.value or self.value in str(_at(config, self.keys[0])).lower()


class Shape(NamedTuple):
    """Tokens that stand together in the vocab of only one toolkit."""

    toolkit: str
    tokens: tuple[str, ...]
    unless: str | None = None


# In each table, the first clue that holds decides. The first three are asked before the schemes' own recognisers,
# because these toolkits ship parts that look like another's model, such as a HuBERT or a language model.
_OWN_FILES = (
    ("IndexTTS", "gpt.pth", "s2mel.pth"),
    ("IndexTTS", "gpt.pth", "bigvgan_generator.pth"),
    ("CosyVoice", "cosyvoice*.yaml"),
    ("CosyVoice", "llm.pt", "flow.pt", "hift.pt"),
    ("XTTS", "dvae.pth", "mel_stats.pth"),
    ("XTTS", "speakers_xtts.pth"),
    ("Tortoise", "autoregressive.pth", "diffusion_decoder.pth"),
    ("GPT-SoVITS", "s1*.ckpt", "s2G*.pth"),
    ("GPT-SoVITS", "*-e[0-9]*.ckpt", "*_e[0-9]*_s[0-9]*.pth"),
    ("ZipVoice", "text_encoder*.onnx", "fm_decoder*.onnx"),
    ("Moonshine", "preprocess*.onnx", "uncached_decode*.onnx"),
    ("Moonshine", "encoder_model.ort", "decoder_model_merged.ort", "tokens.txt"),
    ("Moonshine", "encoder_model.ort", "tokenizer.bin"),
)
_OWN_METADATA = (
    Clue("ZipVoice", ("comment",), "zipvoice"),
    Clue("ZipVoice", ("model_type",), "zipvoice"),
    Clue("Moonshine", ("model_type",), "moonshine"),
)
_OWN_CONFIG = (
    Clue("XTTS", ("model", "audio"), "xtts"),
    Clue("Tortoise", ("model", "audio"), "tortoise"),
    Clue("IndexTTS", ("gpt.number_text_tokens", "gpt.number_mel_codes")),
    Clue("GPT-SoVITS", ("model.phoneme_vocab_size", "model.EOS")),
    Clue("GPT-SoVITS", ("model.semantic_frame_rate",)),
    Clue("GPT-SoVITS", ("custom.t2s_weights_path",)),
    Clue("ZipVoice", ("model.fm_decoder_dim", "model.text_encoder_dim")),
    Clue("StyleTTS2", ("PLBERT_dir", "model_params.style_dim")),
    Clue("Moonshine", ("model_type",), "moonshine"),
)
_SHAPES = (
    # Other toolkits took over this tokenizer and added to it, so the tokens that they added rule the first two out.
    Shape("XTTS", ("[STOP]", "[SPACE]", "[en]"), unless="[UH]"),
    Shape("Tortoise", ("[STOP]", "[UNK]", "[SPACE]"), unless="[START]"),
    Shape("XTTS/Tortoise", ("[STOP]", "[UNK]", "[SPACE]")),
    Shape("ZipVoice", ("ə", "zh0", "ang1")),
    Shape("IndexTTS", ("ZHONG1", "GAN3", "▁")),
    Shape("Moonshine", ("<<ST_0>>", "<<ST_1>>")),
)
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
_CONFIGS = ("*config*.json", "*.onnx.json", "*.yaml", "*.yml")


class UncoveredRecogniser(Recogniser):
    priority = 500  # An installed scheme that covers one of these toolkits comes first.

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        return _first_claim(folder, _own_signs(folder))


def by_vocab(folder: Folder) -> Claim | None:
    """A vocab that only an uncovered toolkit writes."""
    if member := folder.named("multilingual_zh_ja_yue_char_del.tiktoken"):
        return uncovered_claim("CosyVoice", has_files("CosyVoice", member), [], member)
    usual = folder.matching("*tokens*.txt", "*tokenizer*.json", "*vocab*.json", "bpe.model")
    for member in folder.members if len(folder.members) == 1 else usual:
        try:
            vocab = parsed(member, "vocab")
        except InputError:
            continue
        for toolkit, tokens, unless in _SHAPES:
            if all(token in vocab for token in tokens) and not (unless and unless in vocab):
                seen = message(
                    "evidence-tokens",
                    "{file} has tokens that {toolkit} uses: {tokens}.",
                    file=member.name,
                    toolkit=toolkit,
                    tokens=tokens,
                )
                return uncovered_claim(toolkit, seen, [], member)
    return None


def recognise(folder: Folder) -> Claim | None:
    return _first_claim(folder, _sightings(folder))


def _first_claim(folder: Folder, sightings: Iterator[tuple[str, str, list[Member]]]) -> Claim | None:
    for toolkit, evidence, configs in sightings:
        own = ("bpe.model", "*.tiktoken") if toolkit == "IndexTTS" else ()  # Its folder also has a language model's.
        return uncovered_claim(toolkit, evidence, configs, vocab_of(folder, *own, *_VOCABS))
    return None


def _own_signs(folder: Folder) -> Iterator[tuple[str, str, list[Member]]]:
    for toolkit, *names in _OWN_FILES:
        if len(found := [*filter(None, map(folder.named, names))]) == len(names):
            yield toolkit, has_files(toolkit, *found), found
    yield from _clues(_OWN_METADATA, [(member, dict(metadata)) for member, metadata in folder.onnx()])
    # Another toolkit's folder may hold broken files with these names, which are no fault of that model.
    configs = Folder(folder.members).configs(*_CONFIGS, "model.json", "zipvoice*.json", "s2*.json")
    yield from _clues(_OWN_CONFIG, [*configs])


def _sightings(folder: Folder) -> Iterator[tuple[str, str, list[Member]]]:
    yield from _clues(_IN_METADATA, [(member, dict(metadata)) for member, metadata in folder.onnx()])
    yield from _clues(_IN_CONFIG, [*folder.configs(*_CONFIGS)])


def _clues(
    clues: tuple[Clue, ...], configs: list[tuple[Member, dict[str, Any]]]
) -> Iterator[tuple[str, str, list[Member]]]:
    for clue in clues:
        for member, config in configs:
            if clue.holds(config):
                key = clue.keys[0]
                quotable = isinstance(config.get(key), str)
                seen = has_value(member, key, config[key]) if quotable else has_keys(member, clue.toolkit, *clue.keys)
                yield clue.toolkit, seen, [member]


def _at(config: dict[str, Any], key: str) -> Any:
    *sections, last = key.split(".")
    return reduce(section, sections, config).get(last)
