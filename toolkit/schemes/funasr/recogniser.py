"""FunASR's models, known by their config.yaml or by the metadata of sherpa-onnx's exports."""

from pathlib import PurePosixPath
from typing import Any

from ...files.model.folder import Folder
from ...files.model.layers import LayerName
from ...files.model.members import Member
from ...messages import message
from ...pipeline.parts.evidence import (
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
from ...pipeline.steps.kept_symbols import add_symbols
from ...results import Found

_OLDER_KEYS = ("predictor", "punc_list", "seg_dict_file", "split_with_space")
_SENSEVOICE_MODEL = "chn_jpn_yue_eng_ko_spectok.bpe.model"


def is_older_config(config: dict[str, Any]) -> bool:
    """Before version 1.0, FunASR wrote ESPnet's keys and some of its own."""
    return "token_list" in config and any(key in config for key in _OLDER_KEYS)


class ParaformerRecogniser(Recogniser):
    priority = 30
    # FunASR's models for punctuation and for voice activity have logits too.
    layers = (LayerName("logits", 3, beside="token_num"), LayerName("logits", 3, beside="sample_ids"))

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        for member, config in folder.configs("config.yaml", "*.yaml", "*.yml"):
            if config.get("tokenizer") == "CharTokenizer":
                seen = has_value(member, "tokenizer", "CharTokenizer")
                return _with_char_tokenizer(folder, Claim("FunASR", ("paraformer",), [seen], [member]), config)
            if is_older_config(config) and config.get("token_type", "char") in ("char", "word"):
                keys = has_keys(member, "FunASR", "token_list", *(key for key in _OLDER_KEYS if key in config))
                older = message(
                    "paraformer-older-config",
                    "{file} is from before FunASR 1.0. The ids are those that FunASR gives today for its token list.",
                    file=member.name,
                )
                return _with_char_tokenizer(folder, Claim("FunASR", ("paraformer",), [keys, older], [member]), config)
        if claim := _exported(folder, "paraformer", "Paraformer (sherpa-onnx)", "paraformer"):
            if seg_dict := folder.named("seg_dict"):
                claim.files["seg_dict"] = seg_dict
            claim.settings["punctuation-model"] = Found(False, claim.configs[0].name)
        return claim


def _with_char_tokenizer(folder: Folder, claim: Claim, config: dict[str, Any]) -> Claim:
    member, options = claim.configs[0], config | section(config, "tokenizer_conf")
    listed = options.get("token_list")
    # FunASR takes these files from the model's folder, whatever the config names.
    vocab = folder.named("tokens.json", "tokens.txt") or folder.find(listed)
    claim.files = roles(vocab or (member if isinstance(config.get("token_list"), list) else vocab_of(folder)))
    named = options.get("seg_dict") or options.get("seg_dict_file")
    punctuates = "punc_list" in config | section(config, "model_conf")
    claim.settings["punctuation-model"] = Found(punctuates, member.name)
    if punctuates:
        claim.files["punc_list"] = member
    elif seg_dict := folder.named("seg_dict") or folder.find(named, "seg_dict"):
        claim.files["seg_dict"] = seg_dict
    elif named:
        claim.obstacle = lacks_file(PurePosixPath(str(named)).name)
    else:
        add_symbols(claim, folder, options.get("non_linguistic_symbols"))
    if "vocab" not in claim.files:
        claim.obstacle = lacks_file("tokens.json")
    elif punctuates and (folder.named("jieba_usr_dict") or config.get("jieba_usr_dict") or config.get("seg_jieba")):
        claim.obstacle = not_covered(
            message(
                "paraformer-jieba",
                "This model splits Chinese with jieba and its own jieba_usr_dict. That step is not available here, so "
                "no ids are given.",
            )
        )
    elif (unknown := options.get("unk_symbol", "<unk>")) != "<unk>":
        return uncovered_claim("FunASR", has_value(member, "unk_symbol", unknown), [member], claim.files["vocab"])
    return claim


class SenseVoiceRecogniser(Recogniser):
    priority = 140
    layers = (LayerName("ctc_logits", 3), LayerName("logits", 3, beside="text_norm"))

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        for member, config in folder.configs("config.yaml", "*.yaml", "*.yml"):
            if config.get("tokenizer") == "SentencepiecesTokenizer":
                seen = has_value(member, "tokenizer", "SentencepiecesTokenizer")
                claim = Claim("FunASR", ("sensevoice",), [seen], [member], roles(folder.named("tokens.json")))
                path = section(config, "tokenizer_conf").get("bpemodel") or _SENSEVOICE_MODEL
                return _with_model(claim, folder.find(path, "bpe_model"), PurePosixPath(str(path)).name)
        exported = _exported(folder, "sense_voice", "SenseVoice (sherpa-onnx)", "sensevoice")
        return exported and _with_model(exported, folder.named("*.model"), _SENSEVOICE_MODEL)


def _with_model(claim: Claim, model: Member | None, name: str) -> Claim:
    claim.files |= roles(model, model)
    claim.obstacle = None if model else lacks_file(name)
    return claim


def _exported(folder: Folder, kind: str, toolkit: str, scheme: str) -> Claim | None:
    for member, metadata in folder.onnx():
        # Fun-ASR-Nano is exported as a SenseVoice, but has another tokenizer.
        if metadata.get("model_type", "").startswith(kind) and "Nano" not in metadata.get("comment", ""):
            vocab = folder.named("tokens.txt") or vocab_of(folder)
            return Claim(
                toolkit,
                (scheme,),
                [has_value(member, "model_type", metadata["model_type"])],
                [member],
                roles(vocab),
                output_size=size_in(member, metadata.get("vocab_size")),
                obstacle=None if vocab else lacks_file("tokens.txt"),
            )
    return None
