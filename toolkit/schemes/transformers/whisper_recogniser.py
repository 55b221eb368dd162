"""Whisper's models: of Transformers, CTranslate2, sherpa-onnx and whisper.cpp, or a tokenizer.json alone."""

import json
from dataclasses import replace
from typing import Any

from ...files.model.folder import Folder, parsed
from ...files.model.layers import LayerName
from ...files.model.members import Member
from ...files.model.weights import GGML_NAMES
from ...files.vocab import byte_letters, ggml
from ...files.vocab.vocab import Vocab
from ...messages import Message, message
from ...pipeline.parts.evidence import has_keys, has_value, lacks_file, roles, size_in, vocab_of
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...results import Found
from .added_tokens import lacks_tokenizer, listed_tokens, read_options, transformers_configs, transformers_sign
from .byte_bpe import END, NO_TIMESTAMPS, START, MergedVocab, implied_specials, is_marker
from .whisper_languages import CODES, TASKS

_OPTIONS = {"language": str, "task": str, "predict_timestamps": bool, "add_prefix_space": bool}
# Whisper's text tokens end at one of these ids: the English models' first, then the multilingual ones'.
_LAST_IDS = (50_255, 50_256, 50_257)
_OUTPUTS_WITH_100_LANGUAGES = 51_866
_OUTPUTS_OF_ENGLISH_MODELS, _END_OF_ENGLISH_MODELS = 51_864, 50_256
_OLD_CONVERSION = message(
    "whisper-old-conversion",
    "This is an old conversion, which has U+FFFD for each token that is only part of a character. Text that needs "
    "such a token comes out damaged. Convert or download the model again.",
)
_NO_BYTES = message(
    "whisper-no-bytes", "An old converter has lost the bytes of some tokens, so no ids are given. Convert it again."
)


class WhisperRecogniser(Recogniser):
    priority = 150
    layers = (LayerName("*decoder.embed_tokens.weight", 2), LayerName("proj_out.weight", 2), LayerName("logits", 3))
    own_tensors = r"(model\.)?encoder\.conv2\.weight$"

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        if evidence := transformers_sign(folder, "WhisperTokenizer", "whisper"):
            return _transformers(folder, evidence)
        return _ctranslate2(folder) or _exported(folder) or _alone(folder) or _whisper_cpp(folder)

    def objection_to_adding(self, vocab: Vocab) -> Message | None:
        last = max(vocab.ids)
        has_its_tokens = last in _LAST_IDS and vocab.first_id("Ġthe", "IHRoZQ==") is not None  # " the", also in base64
        if not (vocab.format == "base64" or has_its_tokens or vocab.text_of[last] == NO_TIMESTAMPS):
            return None
        return message(
            "write-whisper",
            "no token can be added, because Whisper uses the ids from {id} on for special tokens that "
            "this file does not list, such as its languages and timestamps. Whisper needs no new token, "
            "since it can spell any text in bytes.",
            id=last + 1,
        )


def _transformers(folder: Folder, evidence: str) -> Claim:
    file = folder.named("tokenizer.json", "vocab.json")
    claim = Claim("Transformers", ("whisper",), [evidence], transformers_configs(folder), roles(file))
    options = read_options(folder)
    claim.settings = {
        key.replace("_", "-"): found for key, found in options.items() if type(found.value) is _OPTIONS.get(key)
    }
    if config := folder.named("config.json"):
        claim.output_size = size_in(config, folder.config(config).get("vocab_size"))
        if most := size_in(config, folder.config(config).get("max_target_positions")):
            claim.settings["max-target-positions"] = most
    if file is None:
        claim.obstacle = lacks_tokenizer("tokenizer.json")
    elif file.name == "vocab.json":
        merges = folder.named("merges.txt")
        claim.configs += filter(None, [merges])
        claim.vocab = _merged(parsed(file, "vocab"), merges, folder, options)
    return claim


def _merged(vocab: Vocab, merges: Member | None, folder: Folder, options: dict[str, Found]) -> MergedVocab:
    added = dict(listed_tokens(folder, options))
    new = {text: token.id for text, token in added.items() if text not in vocab}
    return MergedVocab(
        vocab.source,
        vocab.format,
        [*vocab.texts, *new],
        [*vocab.ids, *new.values()],
        merges=_read_merges(merges, vocab) if merges else (),
        added={text: token.flags for text, token in added.items()},
    )


def _read_merges(member: Member, vocab: Vocab) -> list[tuple[str, str]]:
    source, merges = member.source(), []
    for number, line in enumerate(source.lines(), 1):
        if line.strip() and not line.startswith("#version"):
            left, _, right = line.strip(" \t").partition(" ")
            if not (left in vocab and right and right in vocab and left + right in vocab):
                problem = message(
                    "whisper-bad-merge",
                    "{line!q} is not two tokens that join into a token of {vocab}. Take both files from one model.",
                    line=line,
                    vocab=vocab.name,
                )
                raise source.error(problem, number)
            merges.append((left, right))
    return merges


def _languages(outputs: int) -> int:
    return 99 + (outputs == _OUTPUTS_WITH_100_LANGUAGES)


def _ctranslate2(folder: Folder) -> Claim | None:
    config, listed = folder.named("config.json"), folder.named("vocabulary.json", "vocabulary.txt")
    if not (config and listed and {"lang_ids", "suppress_ids"} <= folder.config(config).keys()):
        return None
    tokenizer, seen = folder.named("tokenizer.json"), has_keys(config, "CTranslate2", "lang_ids", "suppress_ids")
    claim = Claim("Whisper (CTranslate2)", ("whisper",), [seen], [], roles(tokenizer or listed))
    claim.belongings = [config, listed]
    vocab = parsed(listed, "vocab")
    if added := [text for text, id, _ in vocab if id > vocab.id_of.get(END, id) and not is_marker(text)]:
        claim.warnings.append(
            message(
                "ctranslate2-added",
                "faster-whisper leaves every token after “<|endoftext|>” out of its text, and so also {token!q}, "
                "which was added to this model. Run the model with Transformers, or train it without added tokens.",
                token=added[0],
            )
        )
    if not tokenizer and "<|yue|>" in vocab:
        claim.warnings.append(
            message(
                "ctranslate2-no-tokenizer",
                "There is no tokenizer.json, so faster-whisper takes that of whisper-tiny. {file} has “<|yue|>” and "
                "that one does not, so its id for “<|transcribe|>” is “<|translate|>” here. Add the tokenizer.json of "
                "the original model.",
                file=listed.name,
            )
        )
    return claim


def _whisper_cpp(folder: Folder) -> Claim | None:
    for member in folder.members if len(folder.members) == 1 else folder.matching(GGML_NAMES):
        if member.is_weights and (sizes := ggml.sizes_in(member.content.head)):
            seen = message("whisper-evidence-ggml", "{file} has the header of whisper.cpp.", file=member.name)
            claim = Claim("whisper.cpp", ("whisper",), [seen], [member], roles(member))
            claim.output_size = Found(sizes.outputs, member.name)
            claim.settings["max-target-positions"] = Found(sizes.text_positions, member.name)
            claim.vocab = vocab = _with_specials(claim, parsed(member, "vocab"), sizes.outputs)
            if not byte_letters.ALPHABET.issubset(vocab.id_of):
                claim.warnings.append(_OLD_CONVERSION)
                claim.obstacle = _NO_BYTES
            claim.steps_not_run.append(
                message(
                    "whisper-cpp-prompts",
                    "whisper.cpp splits a prompt in its own way, longest token first. These ids are the label that "
                    "Transformers makes for training.",
                )
            )
            return claim
    return None


def _with_specials(claim: Claim, vocab: Vocab, outputs: int) -> Vocab:
    """whisper.cpp works out the ids of the special tokens from the number of outputs."""
    if outputs < _OUTPUTS_OF_ENGLISH_MODELS:
        return vocab
    ids = implied_specials(vocab, _languages(outputs))
    if (more := outputs - 1 - max(ids.values(), default=outputs)) > 0:
        is_english = ids[END] == _END_OF_ENGLISH_MODELS  # With more outputs, it is taken for a multilingual model.
        ids = {text: id + (more if id >= ids["<|translate|>"] else is_english) for text, id in ids.items()}
        claim.warnings.append(
            message(
                "whisper-cpp-added",
                "This model has {outputs:,} outputs, where Whisper has {own:,}. whisper.cpp takes the others for "
                "languages, so it uses wrong ids for “<|transcribe|>” and the timestamps. Convert a checkpoint to "
                "which no tokens or rows were added.",
                outputs=outputs,
                own=outputs - more,
            )
        )
    added = {text: id for text, id in ids.items() if text not in vocab and id not in vocab.text_of}
    return replace(vocab, texts=[*vocab.texts, *added], ids=[*vocab.ids, *added.values()])


def _exported(folder: Folder) -> Claim | None:
    for member, metadata in folder.onnx():
        if (kind := metadata.get("model_type", "")).startswith("whisper"):
            file = vocab_of(folder, "*tokens.txt")
            claim = Claim(
                "Whisper (sherpa-onnx)", ("whisper",), [has_value(member, "model_type", kind)], [member], roles(file)
            )
            claim.obstacle = None if file else lacks_file("tokens.txt")
            if outputs := size_in(member, metadata.get("n_vocab")):
                claim.output_size = outputs
                claim.settings["num-languages"] = Found(_languages(outputs.value), member.name)
            if most := size_in(member, metadata.get("n_text_ctx")):
                claim.settings["max-target-positions"] = most
            claim.steps_not_run.append(
                message(
                    "whisper-only-decodes",
                    "sherpa-onnx only decodes with this vocab. These ids are the label that "
                    "Transformers makes for training.",
                )
            )
            return claim
    return None


def _alone(folder: Folder) -> Claim | None:
    if not folder.named("*.json") or folder.named("tokenizer_config.json", "config.json", "*.onnx", "*.yaml"):
        return None
    for member in folder.in_role("vocab"):
        vocab = parsed(member, "vocab")
        if vocab.format == "tokenizer-json" and START in vocab and NO_TIMESTAMPS in vocab:
            seen = message("whisper-evidence", "{file} has Whisper's special tokens.", file=member.name)
            saved = {name: Found(value, member.name) for name, value in _saved_settings(vocab).items()}
            return Claim("Transformers", ("whisper",), [seen], [], roles(member), settings=saved)
        if member.name == "vocab.json" and (merges := folder.named("merges.txt")) and _is_multilingual(vocab):
            seen = message("whisper-evidence-size", "{file} has the tokens of multilingual Whisper.", file=member.name)
            merged = _merged(vocab, merges, folder, read_options(folder))
            return Claim("Transformers", ("whisper",), [seen], [merges], roles(member), merged)
    return None


def _is_multilingual(vocab: Vocab) -> bool:
    """The English models have GPT-2's vocab, which therefore proves nothing."""
    return vocab.id_of.get("<|endoftext|>") == 50257 and vocab.id_of.get("Ġthe") == 264


def _saved_settings(vocab: Vocab) -> dict[str, Any]:
    """A tokenizer.json keeps the prefix with which it was saved."""
    document = json.loads(vocab.source.text())
    template, splitter = str(document.get("post_processor")), document.get("pre_tokenizer")
    options = {"language": CODES, "task": TASKS}
    saved: dict[str, Any] = {key: name for key, names in options.items() for name in names if f"<|{name}|>" in template}
    if START in template:
        saved["predict-timestamps"] = NO_TIMESTAMPS not in template
    return saved | {"add-prefix-space": isinstance(splitter, dict) and splitter.get("add_prefix_space") is True}
