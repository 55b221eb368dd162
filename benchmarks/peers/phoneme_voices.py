"""Loops over the tokenizers of piper-tts and kokoro-onnx."""

PEERS: dict[str, str] = {
    "piper": """
import json, logging, sys
from piper import PiperConfig, PiperVoice
logging.disable()
config = json.load(open(sys.argv[2] + "/piper-voice.onnx.json", encoding="utf-8"))
voice = PiperVoice(None, PiperConfig.from_dict(config))
for line in open(sys.argv[1], encoding="utf-8"):
    for sentence in voice.phonemize(line.strip()):
        voice.phonemes_to_ids(sentence)
""",
    "kokoro": """
import json, sys
from kokoro_onnx.tokenizer import Tokenizer
tokenizer = Tokenizer(vocab=json.load(open(sys.argv[2] + "/kokoro-config.json", encoding="utf-8"))["vocab"])
for line in open(sys.argv[1], encoding="utf-8"):
    tokenizer.tokenize(tokenizer.phonemize(line), limit=None)
""",
}
