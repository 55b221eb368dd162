"""How Transformers reads a vocab.json."""

from ...files.vocab import json_formats as vocab_json
from ...files.vocab.vocab import Vocab
from ...messages import message
from ...pipeline.parts.loader import Loader, LoaderStopsError, Table, python_json


class TransformersLoader(Loader):
    name = "transformers"

    def read(self, vocab: Vocab) -> Table:
        listed = python_json(vocab)
        # Tokens that the file lacks come from the model's other files.
        table: Table = {entry.text: entry for entry in vocab}
        if vocab_json.languages(vocab.source):
            return table
        if vocab.format != "json-map" or not all(isinstance(id, int) for id in listed.values()):
            raise LoaderStopsError(
                None, message("transformers-not-map", "The file is not one JSON object that maps tokens to ids.")
            )
        return table | {token: (token, id, None) for token, id in listed.items()}
