"""NeMo's models, known by their config or by the metadata of sherpa-onnx's export."""

from typing import Any

from ...files.model.folder import Folder
from ...files.model.layers import LayerName
from ...files.model.members import Member
from ...messages import message
from ...pipeline.parts.evidence import (
    has_files,
    has_keys,
    has_value,
    lacks_file,
    not_covered,
    roles,
    section,
    size_in,
    uncovered_claim,
    vocab_of,
)
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...results import Found

_TRANSCRIBERS = ("ctc", "rnnt", "multitask")
_DATASETS = ("train_ds", "AudioToTextDataLayer")  # the second is NeMo 0.x's


class NemoRecogniser(Recogniser):
    priority = 130
    layers = (LayerName("logprobs", 3),)  # A transducer's joiner may also have scores for durations.

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        for member, whole in folder.configs("model_config.yaml", "*.yaml", "*.yml"):
            config = whole | section(whole, "model")  # a training config holds the model's own
            if seen := _evidence(member, config):
                claim = Claim("NeMo", ("nemo",), [seen], [member])
                claim.output_size = size_in(member, section(config, "decoder").get("num_classes")) or size_in(
                    member, section(config, "joint").get("num_classes")
                )
                tokenizer = section(config, "tokenizer")
                return _with_tokenizer(claim, folder, tokenizer) if tokenizer else _with_labels(claim, config)
        return _exported(folder) or _tokenizer_folder(folder)


def _evidence(member: Member, config: dict[str, Any]) -> str | None:
    if isinstance(target := config.get("target"), str):
        transcribes = target.startswith("nemo.collections.asr.") and any(k in target.lower() for k in _TRANSCRIBERS)
        return has_value(member, "target", target) if transcribes else None
    decoder = str(section(config, "decoder").get("_target_"))
    if decoder.startswith("nemo.") and decoder.endswith(("ConvASRDecoder", "RNNTDecoder")):
        return has_value(member, "decoder._target_", decoder)
    if "labels" in config and "AudioToTextDataLayer" in config:
        return has_keys(member, "NeMo", "labels", "AudioToTextDataLayer")
    return None


def _with_tokenizer(claim: Claim, folder: Folder, tokenizer: dict[str, Any]) -> Claim:
    member, kind = claim.configs[0], str(tokenizer.get("type", "bpe")).lower()
    if kind != "bpe":
        return uncovered_claim("NeMo", has_value(member, "tokenizer.type", kind), [member], None)
    if "custom_tokenizer" in tokenizer:
        return uncovered_claim("NeMo", has_keys(member, "NeMo", "tokenizer.custom_tokenizer"), [member], None)
    path = str(tokenizer.get("model_path") or "tokenizer.model")
    if model := folder.find(path) or folder.named("*tokenizer.model"):
        claim.files = roles(model, model)
    else:
        claim.files = roles(member if _lists_tokens(folder.config(member)) else None)
        claim.obstacle = lacks_file(path.replace(":", "/").rpartition("/")[2])
    return claim


def _lists_tokens(config: dict[str, Any]) -> bool:
    return any(section(config, key).get("vocabulary") for key in ("decoder", "joint"))


def _with_labels(claim: Claim, config: dict[str, Any]) -> Claim:
    member = claim.configs[0]
    claim.files = roles(member)
    dataset = next(filter(None, (section(config, key) for key in _DATASETS)), {})
    if "normalize_transcripts" in dataset:
        claim.settings["normalize-transcripts"] = Found(dataset["normalize_transcripts"] is True, member.name)
    if dataset.get("parser") in ("base", "en", "ru"):
        claim.settings["parser"] = Found(dataset["parser"], member.name)
    if (unknown := str(dataset.get("unk_index"))).isdecimal():
        claim.settings["unk-index"] = Found(unknown, member.name)
    if (blank := str(dataset.get("blank_index"))).isdecimal():
        claim.obstacle = not_covered(
            message(
                "nemo-blank-index",
                "{file} sets blank_index to {id}, which changes what NeMo leaves out. That is not followed here, so no "
                "ids are given.",
                file=member.name,
                id=blank,
            )
        )
    return claim


def _tokenizer_folder(folder: Folder) -> Claim | None:
    """What NeMo's script writes when it trains a tokenizer."""
    model, copy = folder.named("*tokenizer.model"), folder.named("*vocab.txt")
    if not (model and copy) or folder.named("*.yaml", "*config*.json", "*.onnx") or b"\n##" not in copy.source().data:
        return None
    return Claim("NeMo", ("nemo",), [has_files("NeMo", model, copy)], [], roles(model, model))


def _exported(folder: Folder) -> Claim | None:
    for member, metadata in folder.onnx():
        # A multi-task model joins several tokenizers, and a speaker model has none.
        if (kind := metadata.get("model_type", "")).startswith("EncDec") and ("CTC" in kind or "RNNT" in kind):
            vocab, model = folder.named("*tokens.txt") or vocab_of(folder), folder.named("*tokenizer.model", "*.model")
            claim = Claim("NeMo (sherpa-onnx)", ("nemo",), [has_value(member, "model_type", kind)], [member])
            claim.files = roles(vocab or model, model or folder.named("bpe.vocab"))
            # A hybrid model is exported as one of its halves. sherpa-onnx has no hotwords for NeMo's streaming models.
            is_transducer = "RNNT" in kind and ("CTC" not in kind or "encoder" in member.name)
            claim.takes = "hotwords" if is_transducer and "chunk_shift" not in metadata else "nothing"
            if not (vocab or model):
                claim.obstacle = lacks_file("tokens.txt")
            elif not model and vocab and "\n▁" in vocab.source().text():
                claim.obstacle = message(
                    "nemo-export-no-model",
                    "This export has no SentencePiece model, so ids can be decoded but text cannot be encoded. Add "
                    "tokenizer.model from the original .nemo archive.",
                )
            return claim
    return None
