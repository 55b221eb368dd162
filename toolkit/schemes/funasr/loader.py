"""FunASR's reader of token lists."""

from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.parts.loader import Loader, LoaderStopsError, Table, python_json, python_lines, unique, with_unk


class FunAsrLoader(Loader):
    name = "funasr"

    def read(self, vocab: Vocab) -> Table:
        if vocab.format == "json-list":
            return with_unk(unique((text, id, None) for id, text in enumerate(python_json(vocab))))
        if vocab.format == "yaml":  # the config is its own token list
            return with_unk(unique(iter(vocab)))
        table = unique((line.rstrip(), number - 1, number) for number, line in python_lines(vocab))
        if "<unk>" in vocab and "<unk>" not in table:
            raise LoaderStopsError(
                None, message("funasr-whole-lines", "It finds no <unk>, as it takes each whole line for a token.")
            )
        return with_unk(table)
