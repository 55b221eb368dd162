"""sherpa-onnx's models, known by the metadata of their ONNX files."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...errors import InputError
from ...files.model.folder import Folder, parsed
from ...files.model.layers import LayerName
from ...files.model.members import Member
from ...messages import message
from ...pipeline.parts.evidence import has_value, lacks_file, roles, size_in, vocab_of
from ...pipeline.parts.recogniser import Claim, Recogniser, Takes
from ...pipeline.steps.byte_alphabet import is_byte_level
from ...results import Found

_TRANSDUCERS = ("zipformer", "zipformer2", "conformer", "ebranchformer", "lstm")
_CTC = ("zipformer2_ctc",)
_TEXT2TOKEN = ("cjkchar", "bpe", "cjkchar+bpe", "fpinyin", "ppinyin", "phone+ppinyin")
_MAY_USE_ESPEAK = ("piper", "coqui", "icefall", "Inflect")


class SpeechRecogniser(Recogniser):
    """icefall's models for recognition and keyword spotting. Their metadata does not name the modeling unit."""

    priority = 10
    layers = (LayerName("logit", 2, beside="decoder_out"), LayerName("log_probs", 3))

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        networks = [*folder.onnx()]
        for member, metadata in networks:
            if (kind := metadata.get("model_type")) not in (*_TRANSDUCERS, *_CTC):
                continue
            vocab, seen = vocab_of(folder, "tokens.txt"), has_value(member, "model_type", kind)
            units = ("bbpe",) if folder.named("bbpe.model") or _is_byte_level(vocab) else _TEXT2TOKEN
            sizes = (size_in(each, values.get("vocab_size")) for each, values in networks)
            takes = _list_taken(folder, metadata)
            return Claim(
                "sherpa-onnx",
                units if takes == "nothing" else (*units, "hotwords"),
                [seen],
                [member],
                roles(vocab, folder.named("bbpe.model", "bpe.model") or next(folder.in_role("bpe_model"), None)),
                output_size=next(filter(None, sizes), None),
                obstacle=None if vocab else lacks_file("tokens.txt"),
                takes=takes,
            )
        return None


class CharacterVoiceRecogniser(Recogniser):
    priority = 50

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        for member, metadata in _voices(folder):
            if metadata.get("frontend") == "characters":
                claim = _voice_claim(folder, member, metadata, "tts-char", "frontend")
                claim.settings["use-eos-bos"] = _flag(member, metadata, "use_eos_bos", default=True)
                for marker in ("blank", "bos", "eos"):
                    claim.settings[f"{marker}-id"] = _number(member, metadata, f"{marker}_id")
                return claim
        return None


class LexiconVoiceRecogniser(Recogniser):
    priority = 70

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        for member, metadata in _voices(folder):
            if _has_other_front_end(folder, member, metadata, _lexicon(folder)):
                continue
            claim = _voice_claim(
                folder, member, metadata, "tts-lexicon", "model_type" if "model_type" in metadata else "n_speakers"
            )
            _add_lexicon(claim, folder)
            chinese = metadata.get("language", "").lower() == "chinese"
            claim.settings["language"] = Found(
                "chinese" if chinese else "english", _origin(member, metadata, "language")
            )
            claim.settings["punctuation"] = Found(
                metadata.get("punctuation", ""), _origin(member, metadata, "punctuation")
            )
            return claim
        return None


class PhraseVoiceRecogniser(Recogniser):
    priority = 180

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        for member, metadata in _voices(folder):
            is_other = metadata.get("frontend") == "characters" or "melo" in metadata.get("comment", "")
            if _flag(member, metadata, "jieba").value and not (is_other or _flag(member, metadata, "has_g2pw").value):
                return _add_lexicon(_voice_claim(folder, member, metadata, "tts-phrase", "jieba"), folder)
        return None


class MeloRecogniser(Recogniser):
    priority = 190

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        for member, metadata in folder.onnx():
            if "melo" in metadata.get("comment", "") and (
                _flag(member, metadata, "jieba").value or metadata.get("language") == "English"
            ):
                return _add_lexicon(_voice_claim(folder, member, metadata, "melo", "comment"), folder)
        return None


def _list_taken(folder: Folder, metadata: Mapping[str, str]) -> Takes:
    """A keyword spotter has the metadata of any streaming transducer, so only the list that it ships shows it."""
    comment = metadata.get("comment", "").lower()
    if metadata["model_type"] in _CTC or "ctc" in comment:  # the streaming CTC export says so only in its comment
        return "nothing"
    is_spotter = "non-streaming" not in comment and folder.named("keywords.txt", "keywords_raw.txt", "en.phone")
    return "keywords" if is_spotter else "hotwords"


def _is_byte_level(vocab: Member | None) -> bool:
    with suppress(InputError):
        return vocab is not None and is_byte_level(parsed(vocab, "vocab"))
    return False


def _lexicon(folder: Folder) -> Member | None:
    return folder.named("lexicon.txt") or next(folder.in_role("lexicon"), None)


def _add_lexicon(claim: Claim, folder: Folder) -> Claim:
    lexicon = _lexicon(folder)
    claim.files |= roles(None, lexicon=lexicon)
    claim.obstacle = claim.obstacle or (None if lexicon else lacks_file("lexicon.txt"))
    return claim


def _voices(folder: Folder) -> list[tuple[Member, Mapping[str, str]]]:
    """sherpa-onnx does not ask a VITS voice for its model_type, so older exports have none."""
    return [
        (member, metadata)
        for member, metadata in folder.onnx()
        if metadata.get("model_type", "vits" if {"n_speakers", "language"} <= {*metadata} else "").lower() == "vits"
    ]


def _has_other_front_end(folder: Folder, member: Member, metadata: Mapping[str, str], lexicon: Member | None) -> bool:
    comment = metadata.get("comment", "")
    if metadata.get("frontend") == "characters" or "melo" in comment:
        return True
    if _flag(member, metadata, "jieba").value or _flag(member, metadata, "has_g2pw").value:
        return True
    return lexicon is None and any(name in comment for name in _MAY_USE_ESPEAK)


def _voice_claim(folder: Folder, member: Member, metadata: Mapping[str, str], scheme: str, key: str) -> Claim:
    vocab = vocab_of(folder, "tokens.txt")
    claim = Claim("sherpa-onnx", (scheme,), [has_value(member, key, metadata[key])], [member], roles(vocab))
    claim.settings = {"add-blank": _flag(member, metadata, "add_blank")}
    claim.obstacle = None if vocab else lacks_file("tokens.txt")
    claim.language = metadata.get("language", "")
    if rules := folder.matching("*.fst", "*.far"):
        claim.rule_fsts = [rule for rule in rules if not rule.is_weights]
        claim.steps_not_run.append(
            message(
                "voice-rule-fsts",
                "The rules in {files} rewrite text such as numbers and dates first, but only if you name them to "
                "sherpa-onnx. Here, the setting rule-fsts runs .fst files, and .far files are never run.",
                files=[rule.name for rule in rules],
            )
        )
    return claim


def _origin(member: Member, metadata: Mapping[str, str], key: str) -> str:
    return member.name if metadata.get(key) else "default"


def _number(member: Member, metadata: Mapping[str, str], key: str, default: int = 0) -> Found:
    text = metadata.get(key, "")
    if not text:
        return Found(default, "default")
    # As C's atoi reads it: the leading digits, so `True` is 0.
    digits = re.match(r"\s*\+?([0-9]{1,9})", text)
    return Found(int(digits[1]) if digits else 0, member.name)


def _flag(member: Member, metadata: Mapping[str, str], key: str, default: bool = False) -> Found:
    value, origin = _number(member, metadata, key, default)
    return Found(bool(value), origin)
