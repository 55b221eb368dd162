"""`vocabscope check` and `extend` on a checkpoint of 2 GB, each timed as a whole process.

python -m benchmarks.weights [--megabytes 2000]
"""

import argparse
import json
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from toolkit.files.model.samples import SAMPLES

from .coverage import cost

_WIDTH = 500  # A square of so many float32 numbers takes one megabyte.
_RUNS = 3


def write(folder: Path, megabytes: int) -> None:
    """A wav2vec2 folder that has the same weights as safetensors and as ONNX, which allows just over 2 GB."""
    import numpy as np
    from onnx import TensorProto, helper, numpy_helper, save
    from safetensors.numpy import save_file

    vocab = (SAMPLES / "wav2vec2-vocab.json").read_bytes()
    (folder / "vocab.json").write_bytes(vocab)
    rows = len(json.loads(vocab))
    (folder / "config.json").write_text(json.dumps({"model_type": "wav2vec2", "vocab_size": rows}))
    tensors = {f"wav2vec2.layers.{number}.weight": np.ones((_WIDTH, _WIDTH), "f4") for number in range(megabytes)}
    save_file(tensors | {"lm_head.weight": np.ones((rows, _WIDTH), "f4")}, folder / "model.safetensors")
    logits = helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["batch", "time", rows])
    numbers = [numpy_helper.from_array(tensor, name) for name, tensor in tensors.items()]
    save(helper.make_model(helper.make_graph([], "model", [], [logits], numbers)), folder / "model.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=2_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as place:
        (model := Path(place, "model")).mkdir()
        (corpus := Path(place, "corpus.txt")).write_text("ÇA VA\n", "utf-8")
        # In another process, since Linux counts this one's memory towards its children's peak.
        with ProcessPoolExecutor(1) as writer:
            writer.submit(write, model, options.megabytes).result()
        command, printed = [sys.executable, "-m", "toolkit"], Path(place, "printed")
        checked = min(cost([*command, "check", "--strict", model], printed) for _ in range(_RUNS))
        print(f"check  {checked.seconds:.2f} s, {checked.megabytes:.0f} MB (target 1 s, 200 MB)")
        grown = cost([*command, "extend", corpus, Path(place, "grown"), "--model", model], printed)
        size = Path(place, "grown", "model.safetensors").stat().st_size
        print(f"extend {grown.seconds:.1f} s, {grown.megabytes:.0f} MB, for {size / 1e6:,.0f} MB of weights")


if __name__ == "__main__":
    main()
