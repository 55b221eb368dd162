"""How `Kokoro(vocab_config=path)` reads a config.json."""

from ...files.vocab.in_config import config_of
from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.parts.loader import Loader, LoaderStopsError, Table, python_lines


class KokoroLoader(Loader):
    name = "kokoro-onnx"

    def read(self, vocab: Vocab) -> Table:
        if _is_config(vocab) and next(python_lines(vocab))[1].startswith("\ufeff"):
            raise LoaderStopsError(1, message("kokoro-bom", "The file starts with a BOM. Save it without one."))
        return {text: (text, id, None) for text, id in vocab.id_of.items()}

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
