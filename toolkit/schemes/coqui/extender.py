"""New characters in a Coqui config, where Coqui's own order leaves every id as it is."""

import json
import unicodedata
from collections.abc import Mapping, Sequence

from ...files.model.configs import read_config
from ...files.source import Source
from ...messages import Message, message
from ...pipeline.parts.evidence import section
from ...pipeline.parts.extender import Extender
from ...pipeline.scheme import Scheme
from . import characters


class CoquiExtender(Extender[Scheme]):
    layer_names = "encoder.emb"

    def objection(self, configs: Mapping[str, Source]) -> Message | None:
        if self.vocab.format != characters.CONFIG_FORMAT:
            return message("extend-coqui-config", "Coqui makes its vocab from config.json. Open the model with it.")
        if not section(read_config(self.vocab.source), "characters"):
            return message("extend-coqui-default", "The config lists no characters, so Coqui uses a fixed set.")
        return None

    def vocab_text(self, tokens: Sequence[str]) -> str:
        config = read_config(self.vocab.source)
        given = config["characters"]
        for token in tokens:
            given["characters" if unicodedata.category(token[0])[0] in "LM" else "punctuations"] += token
        texts = characters.build(given, use_phonemes=False).texts
        if moved := [old for old, new in zip(self.vocab.texts, texts, strict=False) if old != new]:
            reason = message(
                "extend-coqui-moves",
                "Coqui sorts or groups the characters, the punctuation and the blank in an order of its own. With the "
                "new tokens, {token!q} would move from id {old} to {new}, and the trained voice would misread it.",
                token=moved[0],
                old=self.vocab.id_of[moved[0]],
                new=texts.index(moved[0]),
            )
            raise self.refusal(reason)
        return json.dumps(config, ensure_ascii=False, indent=4) + "\n"
