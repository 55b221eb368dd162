"""A visitor of the page without a browser, and small models for them to drop in."""

import json

from tests.common import SAMPLES
from tests.files.shipping import onnx_bytes
from tests.folders import WAV2VEC2
from toolkit.web import page
from toolkit.web.store import Store

HAN = "".join(f"{token} {id}\n" for id, token in enumerate(["<blk>", "<unk>", *"你好打开台灯行长"]))


def samples(**names):
    return {name.replace("_", "."): (SAMPLES / sample).read_bytes() for name, sample in names.items()}


MODELS = {
    "wav2vec2": WAV2VEC2,
    "mms": {
        "config.json": {"model_type": "vits"},
        "vocab.json": {"a": 0, "b": 1, " ": 2},
        "tokenizer_config.json": {"tokenizer_class": "VitsTokenizer", "phonemize": False},
    },
    "voice": {
        "voice.onnx": onnx_bytes(model_type="vits", comment="icefall", language="English"),
        "tokens.txt": "_ 0\na 1\nb 2\n",
        "lexicon.txt": "ab a b\nba b a\n",
    },
    "bpe": samples(bpe_model="bpe.model", tokens_txt="bpe-tokens.txt"),
}


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


class Visitor:
    """`uploads` is the server's folder for uploads."""

    def __init__(self, uploads):
        self.store, self.state, self.uploads, self.drops = Store(), {"text": "A B"}, uploads, 0

    def ask(self, action=None, value=""):
        reply = page.answer(self.store, json.dumps({"state": self.state, "action": action, "value": value}))
        json.dumps(reply, ensure_ascii=False).encode()
        self.state = {key: value for key, value in (self.state | reply["changes"]).items() if value is not None}
        self.html, self.download = reply["html"], reply["download"]
        assert 'id="tabs"' in self.html
        return self.html

    def set(self, key, value):
        self.state[key] = value
        return self.ask()

    def drop(self, files, folder=""):
        self.drops += 1
        self.last_drop = self.uploads / str(self.drops)
        (self.last_drop / folder).mkdir(parents=True)
        for name, content in files.items():
            (self.last_drop / folder / name).write_bytes(as_bytes(content))
        listing = [[str(self.last_drop / folder / name), folder + name] for name in files]
        return self.ask("add-files", json.dumps(listing))

    @property
    def cards(self):
        return self.store.get(self.state.get("ticket", "")).cards

    @property
    def files(self):
        return [sorted(upload.member.name for upload in card.uploads) for card in self.cards]

    def upload(self, name, card=0):
        return next(upload.id for upload in self.cards[card].uploads if upload.member.name == name)
