"""How `Kokoro(vocab_config=path)` reads a config.json."""

from ...files.vocab.in_config import config_of
from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.parts.loader import Loader, Table, as_we_read, python_json


class KokoroLoader(Loader):
    name = "kokoro-onnx"

    def read(self, vocab: Vocab) -> Table:
        if _is_config(vocab):
            python_json(vocab)  # it stops at a BOM
        return as_we_read(vocab)

    def is_meant_for(self, vocab: Vocab) -> bool:
        return _is_config(vocab)

    def reservation(self, vocab: Vocab) -> str | None:
        if _is_config(vocab):
            return None
        return message(
            "kokoro-not-config",
            "kokoro-onnx does not read this file. It takes its ids from vocab_config, which is JSON with the key "
            "“vocab”, else from the ONNX file, else from its own package.",
        )


def _is_config(vocab: Vocab) -> bool:
    return vocab.format == "json-map" and bool(config_of(vocab))
