"""Loops over the real tokenizers of `hf`, `whisper` and `mms-tts`."""

_LOOP = """
for line in open(sys.argv[1], encoding="utf-8"):
    encode(line.strip())
"""
_TOKENIZERS = """
import sys
from tokenizers import Tokenizer
encode = Tokenizer.from_file(sys.argv[2] + "/tokenizer.json").encode
"""
# The sample of `whisper` is made from this tokenizer.json.
_WHISPER = """
import json, sys
from transformers import WhisperTokenizer
model = json.load(open(sys.argv[2] + "/tokenizer.json", encoding="utf-8"))["model"]
encode = WhisperTokenizer(model["vocab"], [tuple(pair) for pair in model["merges"]]).encode
"""
_MMS = """
import sys
from transformers import VitsTokenizer
encode = VitsTokenizer(sys.argv[2] + "/mms-vocab.json", pad_token="q", phonemize=False).encode
"""

PEERS: dict[str, str] = {"hf": _TOKENIZERS + _LOOP, "whisper": _WHISPER + _LOOP, "mms-tts": _MMS + _LOOP}
