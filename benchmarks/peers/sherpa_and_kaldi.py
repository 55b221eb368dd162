"""icefall's recipe for byte-level BPE, as a loop over SentencePiece.

sherpa-onnx runs a voice's front end only together with its model, and Kaldi is no Python package, so they have no peer.
"""

PEERS = {
    "bbpe": r"""
import re, sys, unicodedata, sentencepiece
model = sentencepiece.SentencePieceProcessor(model_file=sys.argv[2] + "/bbpe.model")
spare = (c for c in map(chr, range(256, 500)) if unicodedata.is_normalized("NFKC", c))
letters = [chr(byte) if 32 <= byte < 127 else next(spare) for byte in range(256)]
cjk = re.compile("([\u1100-\u11ff\u2e80-\ua4cf\ua840-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff65-\uffdc])")
for line in open(sys.argv[1], encoding="utf-8"):
    spaced = " ".join(cjk.sub(r" \1 ", line.upper()).split())
    model.encode("".join([letters[byte] for byte in spaced.encode()]))
""",
}
