"""FunASR's reader of token lists."""

import json

from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.parts.loader import Loader, LoaderStopsError, Table, python_lines, unique, with_unk


class FunAsrLoader(Loader):
    name = "funasr"

    def read(self, vocab: Vocab) -> Table:
        if vocab.format == "json-list":
            if vocab.source.data.startswith(b"\xef\xbb\xbf"):
                raise LoaderStopsError(1, message("funasr-bom", "JSON must not start with a byte order mark."))
            texts = json.loads("".join(line for _, line in python_lines(vocab)))
            return with_unk(unique((text, id, None) for id, text in enumerate(texts)))
        if vocab.format == "yaml":  # the config is its own token list
            return with_unk(unique(iter(vocab)))
        table = unique((line.rstrip(), number - 1, number) for number, line in python_lines(vocab))
        if "<unk>" in vocab and "<unk>" not in table:
            raise LoaderStopsError(
                None, message("funasr-whole-lines", "It finds no <unk>, as it takes each whole line for a token.")
            )
        return with_unk(table)
