"""Which of a model's files are weights or other bulk, of which at most a header is read."""

import re
from pathlib import PurePosixPath

from ... import limits
from .onnx import is_onnx

HEAD_BYTES = 512

SUFFIXES = (
    ".onnx .ort .onnx_data .data .weights .pt .pth .ptl .pte .ckpt .bin .safetensors .gguf .ggml .h5 .hdf5 .keras .pb "
    ".tflite .msgpack .ot .pkl .pickle .npy .npz .pdparams .pdiparams .pdmodel .rknn .om .engine .plan .mlmodel .mdl "
    ".fst .far .arpa .klm .binary .ark"  # graphs, language models and features
)
CHECKPOINT_SUFFIXES = (".pt", ".pth", ".bin", ".ckpt", ".h5", ".msgpack", ".gguf", ".safetensors")
GGML_NAMES = "*ggml*.bin"
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".nemo", ".tgz", ".tbz", ".tbz2", ".txz", ".gz", ".bz2", ".xz", ".zst", ".7z")
_TEXT_SUFFIXES = (".txt", ".json", ".yaml", ".yml", ".vocab", ".dict", ".csv", ".tsv", ".model")
_SIGNATURE = re.compile(
    rb"PK\x03\x04.{26}(?:[^/]{0,200}/data(?:\.pkl|/\d+FB)|\w{1,100}\.npy)"  # PyTorch, TorchScript and NumPy write zips
    rb"|\x80[\x02-\x05](?:\x8a\x0a|\x95.{5}\0\0\0|[}\]c(]\w)"  # a pickle
    rb'|.{4}\0{4}\{"'  # safetensors
    rb"|GGUF.\0|lmgg..\0\0|.{3}\0(?:TFL3|ORTM)|\x89HDF|\x93NUMPY|\xd6\xfd\xb2\x7e",
    re.DOTALL,
)


def named_as_archive(path: str) -> bool:
    return path.lower().endswith(_ARCHIVE_SUFFIXES)


def named_as_weights(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in SUFFIXES.split() or named_as_archive(path)


def is_rule_fst(path: str, size: int) -> bool:
    """A voice's rules for numbers are small, unlike a recognizer's graphs."""
    return path.lower().endswith(".fst") and 0 < size <= limits.RULE_FST_BYTES


def begins_as_weights(head: bytes) -> bool:
    return is_onnx(head) or bool(_SIGNATURE.match(head))


def is_weights(path: str, size: int, head: bytes) -> bool:
    is_large_binary = size > limits.FILE_BYTES and b"\0" in head and not path.lower().endswith(_TEXT_SUFFIXES)
    return not is_rule_fst(path, size) and (named_as_weights(path) or begins_as_weights(head) or is_large_binary)
