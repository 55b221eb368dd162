"""The models that use Wav2Vec2CTCTokenizer, known by Transformers' configs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ...files.model.folder import Folder, parsed
from ...files.model.layers import LayerName
from ...files.model.members import Member
from ...files.vocab import json_formats as vocab_json
from ...files.vocab.vocab import Vocab
from ...messages import Message, message
from ...pipeline.parts.evidence import has_value, roles, size_in
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...results import Found
from .added_tokens import FLAGS, IGNORED_DELIMITER, Added, lacks_tokenizer, read_added, read_options, special

_CONFIGS = ("tokenizer_config.json", "config.json", "preprocessor_config.json")
_CLASSES = {
    "tokenizer_class": ("Wav2Vec2CTCTokenizer",),
    "model_type": (
        *("wav2vec2", "wav2vec2-bert", "wav2vec2-conformer", "hubert", "wavlm", "data2vec-audio"),
        *("unispeech", "unispeech-sat", "sew", "sew-d"),
    ),
    "processor_class": ("Wav2Vec2Processor", "Wav2Vec2ProcessorWithLM", "Wav2Vec2BertProcessor"),
}
_SWITCHES = ("do_lower_case", "split_special_tokens", "clean_up_tokenization_spaces")


class Wav2Vec2Recogniser(Recogniser):
    priority = 60
    layers = (LayerName("lm_head.weight", 2), LayerName("logits", 3))
    own_tensors = r"input_values$|(wav2vec2(_bert|_conformer)?|hubert|wavlm|data2vec_audio|unispeech(_sat)?|sew(_d)?)\."

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        evidence = _evidence(folder)
        return self._claim(folder, chosen, evidence) if evidence else None

    def recognise_weights(self, folder: Folder, chosen: dict[str, Any], evidence: str) -> Claim | None:
        """With another kind of vocab, the weights are run by another program."""
        return self._claim(folder, chosen, evidence) if folder.named("vocab.json") else None

    def _claim(self, folder: Folder, chosen: dict[str, Any], evidence: str) -> Claim:
        names = (*_CONFIGS, "special_tokens_map.json", "added_tokens.json")
        file = folder.named("vocab.json")
        claim = Claim("Transformers", ("wav2vec2",), [evidence], [*filter(None, map(folder.named, names))], roles(file))
        claim.belongings = folder.matching("processor_config.json")
        if file is None:
            claim.obstacle = lacks_tokenizer("vocab.json")
            return claim
        options = read_options(folder)
        claim.settings = _settings(options)
        named, used = special(options, IGNORED_DELIMITER).value, claim.settings["word-delimiter-token"].value
        if named not in ("", used):
            claim.steps_not_run.append(
                message(
                    "wav2vec2-delimiter-ignored",
                    "The config names {named!q} as the word delimiter, but Transformers 5.27 ignores that and uses "
                    "{used!q}, as these ids do. To follow the config, set word-delimiter-token.",
                    named=named,
                    used=used,
                )
            )
        if config := folder.named("config.json"):
            claim.output_size = size_in(config, folder.config(config).get("vocab_size"))
        vocab = _vocab(claim, folder, file, chosen)
        _add_tokens(claim, vocab, added := read_added(folder, options, vocab), options)
        if claim.output_size and (pad := claim.settings["pad-token"].value):
            claim.warnings += _two_blanks(folder.config(config).get("pad_token_id"), pad, added[pad].id)
        return claim


def _two_blanks(trained: object, pad: str, id: int) -> Iterator[Message]:
    if type(trained) is int and id != trained:
        yield message(
            "wav2vec2-two-blanks",
            "Training takes id {trained} as the blank, because that is pad_token_id in config.json. Decoding takes "
            "{pad!q}, which is id {id}. If the model is trained already, use the tokenizer_config.json that it was "
            "trained with. Otherwise, set pad_token_id to {id}.",
            trained=trained,
            pad=pad,
            id=id,
        )


def _evidence(folder: Folder) -> str | None:
    """The first key that is set decides, since a wav2vec2 model may have another tokenizer."""
    for key, ours in _CLASSES.items():
        for member, config in folder.configs(*_CONFIGS):
            if value := config.get(key):
                return has_value(member, key, value) if value in ours else None
    return None


def _settings(options: dict[str, Found]) -> dict[str, Found]:
    found = {key: Found(bool(options[key].value), options[key].origin) for key in _SWITCHES if key in options}
    found |= {key: special(options, key) for key in ("unk_token", "pad_token", "word_delimiter_token")}
    for key in ("replace_word_delimiter_char", "target_lang"):
        if key in options and isinstance(options[key].value, str):
            found[key] = options[key]
    return {key.replace("_", "-"): value for key, value in found.items()}


def _vocab(claim: Claim, folder: Folder, file: Member, chosen: dict[str, Any]) -> Vocab:
    configured = claim.settings.get("target-lang", Found("", "default")).value
    language = chosen.get("target-lang") or configured
    if not (languages := vocab_json.languages(file.source())):
        vocab: Vocab = parsed(file, "vocab")
        return vocab
    # Each language has an output layer of its own, in its adapter. The config describes that of one language.
    others = folder.members if language != configured else folder.matching("adapter.*")
    claim.other_weights = [member for member in others if not member.name.startswith(f"adapter.{language}.")]
    if language != configured:
        claim.output_size = None
    if not language:
        claim.obstacle = message(
            "wav2vec2-choose-language",
            "{file} has a vocab for each language, and none is chosen. Set target-lang, for example to {first!q}.",
            file=file.name,
            first=languages[0],
        )
    language = language or languages[0]
    if len(languages) > 1:
        claim.left_unread.append(
            message(
                "wav2vec2-one-language",
                "{file} has a vocab for each of {count:,} languages. Only that of {language!q} was looked at.",
                file=file.name,
                count=len(languages),
                language=language,
            )
        )
    return vocab_json.read_language(file.source(), language)


def _origin(tokens: Iterable[Added]) -> str:
    return next((token.origin for token in tokens if token.origin != "default"), "default")


def _add_tokens(claim: Claim, vocab: Vocab, added: dict[str, Added], options: dict[str, Found]) -> None:
    # A long entry of the vocab is added again last, with both strip flags, whatever the config says.
    own = {text: token for text, token in added.items() if len(text) == 1 or text not in vocab}
    claim.settings["added-tokens"] = Found(tuple(own), _origin(own.values()))
    moved = {text: token.id for text, token in added.items() if vocab.id_of.get(text) != token.id}
    claim.settings["added-ids"] = Found(
        tuple(f"{text}={id}" for text, id in moved.items()), _origin(added[text] for text in moved)
    )
    for flag in FLAGS:
        if flagged := tuple(text for text, token in own.items() if flag in token.flags):
            claim.settings[flag.replace("_", "-")] = Found(flagged, _origin(own[text] for text in flagged))

    # CTC never uses bos and eos, so many checkpoints have no outputs for them. Nor is a token that Transformers
    # makes up from its defaults a sign of the wrong vocab.
    unused = {special(options, key).value for key in ("bos_token", "eos_token")}
    outputs = claim.output_size.value if claim.output_size else 0
    new = {
        text: id
        for text, id in moved.items()
        if text not in vocab and id not in vocab.text_of
        if id < outputs or not (text in unused or added[text].origin == "default")
    }
    claim.vocab = (
        replace(vocab, texts=[*vocab.texts, *new], ids=[*vocab.ids, *new.values()], lines=None) if new else vocab
    )
