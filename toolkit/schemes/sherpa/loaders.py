"""sherpa-onnx's three readers of tokens.txt."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.parts.loader import LoadedEntry, Loader, LoaderStopsError, Table, last_wins, pairs, unique

NEVER_MATCHED = ("<PAD>", "<BLNK>", "<BOS>", "<EOS>")

_INT32 = range(-(2**31), 2**31)
_CPP_INTEGER = re.compile(rb"[-+]?[0-9]{1,18}")


class TokensLoader(Loader):
    """It can tell what is wrong with a tokens.txt as a whole."""

    def root_cause(self, vocab: Vocab) -> str | None:
        if vocab.format.startswith("spm"):
            return message(
                "loader-not-tokens",
                "This is a SentencePiece file, which has pieces and scores, and sherpa-onnx needs a tokens.txt, "
                "which has tokens and ids. The command `vocabscope convert` makes one from this file.",
            )
        source = replace(vocab.source, data=vocab.source.data.replace(b"\r\n", b"\n"))
        with_lf = self._attempt(replace(vocab, source=source)) if source.data != vocab.source.data else None
        if with_lf is not None and with_lf != self._attempt(vocab):
            return message(
                "loader-crlf",
                "The file has Windows line ends (CRLF), so the id of the space is read as a token. Save the file with "
                "LF line ends.",
            )
        return None

    def _attempt(self, vocab: Vocab) -> Table | None:
        with suppress(LoaderStopsError):
            return self.read(vocab)
        return None


class PythonLoader(TokensLoader):
    name = "sherpa-python"

    def read(self, vocab: Vocab) -> Table:
        return unique(pairs(vocab))


class CppLoader(TokensLoader):
    name = "sherpa-cpp"

    def read(self, vocab: Vocab) -> Table:
        return last_wins(reversed(list(_cpp_rows(vocab))))


class CharacterLoader(TokensLoader):
    name = "sherpa-tts-char"

    def read(self, vocab: Vocab) -> Table:
        def characters() -> Iterator[LoadedEntry]:
            for text, id, line in _cpp_rows(vocab, trims=False):
                if text not in NEVER_MATCHED:
                    if len(text) != 1:
                        raise LoaderStopsError(
                            line, message("loader-not-one-char", "{token!q} is more than one code point.", token=text)
                        )
                    yield text, id, line

        # The model's metadata holds these ids, so nothing is lost by ignoring them.
        return unique(characters()) | {t: (t, vocab.id_of[t], None) for t in NEVER_MATCHED if t in vocab}


def _cpp_rows(vocab: Vocab, trims: bool = True) -> Iterator[LoadedEntry]:
    id = 0
    for number, line in enumerate(io.BytesIO(vocab.source.data), 1):
        row = line.split()
        if len(row) > 2:
            raise LoaderStopsError(number, message("loader-third-field", "The line has a third field."))
        if len(row) == 2 and not _CPP_INTEGER.fullmatch(row[1]):
            raise LoaderStopsError(number, message("loader-second-field", "The second field is not an integer id."))
        if len(row) == 1 and not trims and not line.removesuffix(b"\n").endswith(row[0]):
            # A CR or a space after a lone id makes it a token, which is left with the id before it.
            yield row[0].decode(errors="replace"), id, number
        elif row and _CPP_INTEGER.fullmatch(row[-1]):  # any other line is logged and passed over
            id = max(_INT32[0], min(int(row[-1]), _INT32[-1]))
            yield row[0].decode(errors="replace") if len(row) == 2 else " ", id, number
