"""Runs the real sherpa-onnx keyword spotter and recognizer on a stand-in model, which "hears" a given list of tokens.

In a process of its own, because the C++ loaders exit on a bad file.
"""

import json
import subprocess
import sys
from pathlib import Path

_LOADER_EXIT = 255
_SILENT_FRAMES = 6


def boosted(folder, tokens, hotwords, heard, **options):
    """The recognizer's output, or "throws". Each heard token is less likely than silence, so only a boost shows it."""
    return _run(folder, tokens, heard, -3, hotwords_file=str(hotwords), hotwords_score=6, **options)


def spotted(folder, tokens, keywords, heard):
    """The keywords that fire; "throws" or "exits" if the spotter stops at the file."""
    return _run(folder, tokens, heard, 5, keywords_file=str(keywords))


def _run(folder, tokens, heard, lead_over_blank, **options):
    ids = {token: int(id) for token, id in map(str.split, Path(tokens).read_text("utf-8").splitlines())}
    parts = _write_model(folder, [ids[token] for token in heard], max(ids.values()) + 1, lead_over_blank)
    request = json.dumps([parts | options | {"tokens": str(tokens)}, len(heard) + _SILENT_FRAMES])
    done = subprocess.run([sys.executable, __file__], input=request, text=True, capture_output=True)
    assert done.returncode in (0, _LOADER_EXIT), done.stderr
    return "exits" if done.returncode else json.loads(done.stdout.splitlines()[-1])


def _write_model(folder, heard, size, lead_over_blank):
    """The encoder counts frames in its state and looks up their logits. The joiner passes them on."""
    import numpy as np
    import onnx

    logits = np.full((len(heard) + 1, size), -1000, np.float32)
    logits[:, 0] = 0
    logits[range(len(heard)), heard] = lead_over_blank
    graphs = {
        "encoder": f"""(float[N, T, 80] x, float[1, N, 1] h, float[1, N, 1] c)
            => (float[N, 1, {size}] y, float[1, N, 1] next_h, float[1, N, 1] next_c) {{
            one = Constant <value = float {{1}}> ()
            last = Constant <value = float {{{len(heard)}}}> ()
            shape = Constant <value = int64[2] {{-1, 1}}> ()
            capped = Min (h, last)
            frame = Cast <to = 7> (capped)
            row = Reshape (frame, shape)
            y = Gather (logits, row)
            next_h = Add (h, one)
            next_c = Identity (c) }}""",
        "decoder": "(int64[N, 2] x) => (float[N, 2] y) { y = Cast <to = 1> (x) }",
        "joiner": f"(float[N, {size}] x, float[N, 2] unused) => (float[N, {size}] y) {{ y = Identity (x) }}",
    }
    metadata = {"model_type": "lstm", "T": 10, "decode_chunk_len": 10, "vocab_size": size, "context_size": 2}
    metadata |= dict.fromkeys(["num_encoder_layers", "rnn_hidden_size", "d_model"], 1)
    for name, graph in graphs.items():
        model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["" : 13]> {name} {graph}')
        if name == "encoder":
            model.graph.initializer.append(onnx.numpy_helper.from_array(logits, "logits"))
        onnx.helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
        onnx.save(model, folder / f"{name}.onnx")
    return {name: str(folder / f"{name}.onnx") for name in graphs}


def _listen(options, frames):
    import sherpa_onnx

    spots = "keywords_file" in options
    try:
        if spots:
            model = sherpa_onnx.KeywordSpotter(**options)
        else:
            search = {"decoding_method": "modified_beam_search", "max_active_paths": 64}
            model = sherpa_onnx.OnlineRecognizer.from_transducer(**options, **search)
    except (ValueError, IndexError):  # C++'s invalid_argument and out_of_range
        return "throws"
    stream = model.create_stream()
    stream.accept_waveform(16_000, [0.0] * 1_600 * (frames + 1))
    stream.input_finished()
    fired = []
    while model.is_ready(stream):
        model.decode_stream(stream)
        if spots and (keyword := model.get_result(stream)):
            fired.append(keyword)
    return fired if spots else model.tokens(stream)


if __name__ == "__main__":
    print(json.dumps(_listen(*json.load(sys.stdin))))
