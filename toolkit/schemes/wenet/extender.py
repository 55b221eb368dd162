"""New units for WeNet, which may take the last id for <sos/eos>."""

from collections.abc import Mapping

from ...files.model.configs import read_config
from ...files.source import Source
from ...messages import Message, message
from ...pipeline.parts.evidence import section
from ...pipeline.parts.extender import Extender
from .scheme import WeNet


@WeNet.has
class WeNetExtender(Extender[WeNet]):
    def objection(self, configs: Mapping[str, Source]) -> Message | None:
        named = (section(section(read_config(each), "tokenizer_conf"), "special_tokens") for each in configs.values())
        if self.last_token == "<sos/eos>" and not any("<sos>" in ids and "<eos>" in ids for ids in named):
            return message(
                "extend-wenet",
                "WeNet takes the last id for <sos/eos>, so a new token would move it. To keep it, give <sos> and <eos> "
                "the id {id} under special_tokens in the tokenizer_conf of train.yaml, and open the model with that.",
                id=self.next_id - 1,
            )
        return super().objection(configs)
