"""How PiperVoice.load reads a voice's .onnx.json."""

from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.parts.loader import Loader, LoaderStopsError, Table, as_we_read, python_json
from .config import id_lists

_REQUIRED = ("num_symbols", "num_speakers", "audio.sample_rate", "espeak.voice")


class PiperLoader(Loader):
    name = "piper"

    def read(self, vocab: Vocab) -> Table:
        if vocab.format != "piper":
            return as_we_read(vocab)
        config = python_json(vocab)
        for path in _REQUIRED:
            found = config
            for key in path.split("."):
                if not isinstance(found, dict) or key not in found:
                    raise LoaderStopsError(None, message("piper-no-key", "The config lacks {key}. Add it.", key=path))
                found = found[key]
        return {text: (text, ids[0], None) for text, ids in id_lists(config).items() if ids}

    def is_meant_for(self, vocab: Vocab) -> bool:
        return vocab.format == "piper"

    def reservation(self, vocab: Vocab) -> str | None:
        if vocab.format == "piper":
            return None
        return message("piper-not-config", "piper-tts does not read this file. It takes its ids from the .onnx.json.")
