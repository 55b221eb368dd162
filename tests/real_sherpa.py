"""Runs the real sherpa-onnx on a voice whose "audio" is the ids that it was given.

In a process of its own, because the C++ loaders exit on a bad file.
"""

import json
import subprocess
import sys
from itertools import groupby
from pathlib import Path

_SENTENCE_END = -1
_LOADER_EXIT = 255


def speak(folder, tokens, texts, lexicon="", rule_fsts="", **metadata):
    """For each text its ids by sentence, which MeloTTS's tones follow; None if sherpa-onnx stops at the files."""
    _write_voice(folder / "voice.onnx", metadata)
    request = [str(folder / "voice.onnx"), str(tokens), str(lexicon), rule_fsts, texts, str(folder / "spoken.json")]
    done = subprocess.run([sys.executable, __file__], input=json.dumps(request), text=True, capture_output=True)
    assert done.returncode in (0, _LOADER_EXIT), done.stderr
    return None if done.returncode else json.loads((folder / "spoken.json").read_text())


def _write_voice(path, metadata):
    import onnx

    is_melo = metadata.get("comment") == "melo"
    inputs = "int64[1, N] x, int64[1] x_length" + (", int64[1, N] tones, int64[1] sid" if is_melo else "")
    echoed = "both = Concat <axis = 1> (x, tones)" if is_melo else "both = Identity (x)"
    model = onnx.parser.parse_model(f"""
        <ir_version: 8, opset_import: ["" : 13]>
        echo ({inputs}, float[1] noise_scale, float[1] length_scale, float[1] noise_scale_w) => (float[1, T] y) {{
            {echoed}
            ids = Cast <to = 1> (both)
            end = Constant <value = float[1, 1] {{{_SENTENCE_END}}}> ()
            y = Concat <axis = 1> (ids, end)
        }}""")
    defaults = {"sample_rate": 16_000, "n_speakers": 1, "language": "English", "comment": "echo", "add_blank": 0}
    onnx.helper.set_model_props(model, {key: str(value) for key, value in (defaults | metadata).items()})
    onnx.save(model, path)


def _main():
    import sherpa_onnx

    voice, tokens, lexicon, rule_fsts, texts, output = json.load(sys.stdin)
    vits = sherpa_onnx.OfflineTtsVitsModelConfig(model=voice, tokens=tokens, lexicon=lexicon)
    config = sherpa_onnx.OfflineTtsConfig(sherpa_onnx.OfflineTtsModelConfig(vits=vits), max_num_sentences=1)
    config.silence_scale, config.rule_fsts = 1, rule_fsts
    tts = sherpa_onnx.OfflineTts(config)
    runs = (groupby(map(round, tts.generate(text).samples), _SENTENCE_END.__eq__) for text in texts)
    Path(output).write_text(json.dumps([[[*ids] for is_end, ids in run if not is_end] for run in runs]))


if __name__ == "__main__":
    _main()
