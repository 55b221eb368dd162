"""Tiny files of weights, written by the formats' own libraries, and a vocab like Whisper's."""

import json
import struct

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import save

from toolkit.files.vocab.byte_letters import letters_of
from toolkit.schemes.transformers.whisper_languages import CODES

WHISPER_TOKENS = [*(bytes([byte]) for byte in range(256)), b" t", b"he", b" the", b"\xe4\xbd", "你".encode()]


def safetensors(shapes, dtype="f4"):
    draw = np.random.default_rng(0)
    return save({name: draw.normal(size=shape).astype(dtype) for name, shape in shapes.items()}, {"format": "pt"})


def ctc_weights(rows, dtype="f4", family="wav2vec2"):
    return safetensors({"lm_head.weight": (rows, 8), "lm_head.bias": (rows,), f"{family}.norm.weight": (8,)}, dtype)


def f5_weights(rows):
    return safetensors({"ema_model.transformer.text_embed.text_embed.weight": (rows, 4), "ema_model.other": (rows, 2)})


def graph(outputs, inputs=("x",), numbers=10, **metadata):
    """An ONNX model that declares these outputs, and has that many numbers in a tensor."""
    declared = [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in outputs.items()]
    taken = [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", 80]) for name in inputs]
    tensor = numpy_helper.from_array(np.random.default_rng(0).normal(size=numbers).astype("f4"), "w")
    nodes = [helper.make_node("Add", [inputs[0], "w"], [name]) for name in outputs]
    model = helper.make_model(helper.make_graph(nodes, "g", taken, declared, [tensor], value_info=taken * 800))
    helper.set_model_props(model, metadata)
    return model.SerializeToString()


def ggml(tokens=WHISPER_TOKENS, outputs=None, tensors=b"\x07" * 1000):
    sizes = struct.pack("<4s13I", b"lmgg", outputs or len(tokens), 1500, 8, 1, 1, 448, 8, 1, 1, 80, 1, 80, 3)
    listed = b"".join(struct.pack("<I", len(token)) + token for token in tokens)
    return sizes + bytes(80 * 3 * 4) + struct.pack("<I", len(tokens)) + listed + tensors


def whisper_list(languages=99, silence="<|nospeech|>"):
    steps = ["<|translate|>", "<|transcribe|>", "<|startoflm|>", "<|startofprev|>", silence, "<|notimestamps|>"]
    markers = ["<|endoftext|>", "<|startoftranscript|>", *(f"<|{code}|>" for code in CODES[:languages]), *steps]
    return [*map(letters_of, WHISPER_TOKENS), *markers, *(f"<|{step / 50:.2f}|>" for step in range(50))]


def tokenizer_json(tokens):
    from tokenizers import Tokenizer, models

    return json.loads(Tokenizer(models.BPE({text: id for id, text in enumerate(tokens)}, [])).to_str())
