"""The voices that use VitsTokenizer, known by Transformers' configs."""

from typing import Any

from ...files.model.folder import Folder
from ...files.model.layers import LayerName
from ...messages import message
from ...pipeline.parts.evidence import lacks_file, not_covered, roles, size_in
from ...pipeline.parts.recogniser import Claim, Recogniser
from ...results import Found
from .added_tokens import listed_tokens, read_options, transformers_configs, transformers_sign
from .added_tokens import special as special_token

PHONEMIZES = message(
    "mms-phonemize",
    "This voice has phonemize set, so Transformers turns the text into phonemes with phonemizer. vocabscope does not "
    "run that step, so it gives no ids.",
)
_SWITCHES = ("add_blank", "normalize", "is_uroman", "phonemize")


class MmsRecogniser(Recogniser):
    priority = 160
    layers = (LayerName("text_encoder.embed_tokens.weight", 2),)

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        if not (evidence := transformers_sign(folder, "VitsTokenizer", "vits")):
            return None
        file, options = folder.named("vocab.json"), read_options(folder)
        claim = Claim("Transformers", ("mms-tts",), [evidence], transformers_configs(folder), roles(file))
        if config := folder.named("config.json"):
            claim.output_size = size_in(config, folder.config(config).get("vocab_size"))
        if file is None or not folder.named("tokenizer_config.json"):
            claim.obstacle = lacks_file("tokenizer_config.json" if file else "vocab.json")
            return claim
        # Transformers phonemizes unless the config says otherwise.
        found = {"phonemize": Found(True, "default")}
        found |= {key: Found(bool(options[key].value), options[key].origin) for key in _SWITCHES if key in options}
        found |= {key: special_token(options, key) for key in ("pad_token", "unk_token", "language")}
        added = dict(listed_tokens(folder, options))
        if added:
            found["added_ids"] = Found(
                tuple(f"{text}={each.id}" for text, each in added.items()), next(iter(added.values())).origin
            )
        claim.settings = {key.replace("_", "-"): value for key, value in found.items()}
        if found["phonemize"].value and "phonemize" not in chosen:
            claim.obstacle = not_covered(PHONEMIZES)
        elif flagged := [text for text, each in added.items() if each.flags]:
            claim.obstacle = not_covered(
                message(
                    "mms-flags",
                    "The added token {token!q} has lstrip, rstrip or single_word set. vocabscope does not follow these "
                    "for a voice, so it gives no ids.",
                    token=flagged[0],
                )
            )
        return claim
