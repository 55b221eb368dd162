"""Kokoro's models: the original, the export for Transformers.js, and that for sherpa-onnx."""

from typing import Any

from ...files.model.folder import Folder
from ...messages import message
from ...pipeline.parts.evidence import has_keys, has_value, lacks_file, roles, section, size_in, vocab_of
from ...pipeline.parts.recogniser import Claim, Recogniser

_SHERPA = message(
    "kokoro-in-sherpa",
    "This model was exported for sherpa-onnx, and these are the ids of kokoro-onnx 0.6.1. sherpa-onnx has a front end "
    "of its own, with lexicons, which is not run here and may give other ids.",
)


class KokoroRecogniser(Recogniser):
    priority = 210

    def recognise(self, folder: Folder, chosen: dict[str, Any]) -> Claim | None:
        for member, metadata in folder.onnx():
            if metadata.get("model_type") == "kokoro":
                vocab, seen = vocab_of(folder, "tokens.txt"), has_value(member, "model_type", "kokoro")
                claim = Claim("Kokoro (sherpa-onnx)", ("kokoro",), [seen], [member], roles(vocab))
                claim.steps_not_run.append(_SHERPA)
                claim.obstacle = None if vocab else lacks_file("tokens.txt")
                return claim
        for member, config in folder.configs("*config*.json"):
            if config.get("model_type") == "style_text_to_speech_2":
                seen = has_value(member, "model_type", config["model_type"])
            elif "istftnet" in config and "plbert" in config:
                seen = has_keys(member, "Kokoro", "istftnet", "plbert")
            else:
                continue
            vocab = member if section(config, "vocab") else vocab_of(folder, "tokenizer.json", "tokens.txt")
            claim = Claim("Kokoro", ("kokoro",), [seen], [member], roles(vocab))
            claim.output_size = size_in(member, config.get("n_token"))
            claim.obstacle = None if vocab else lacks_file("tokenizer.json")
            return claim
        return None
