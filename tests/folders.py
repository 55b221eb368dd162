"""A small model's folder."""

import json

WAV2VEC2 = {
    "vocab.json": {"[PAD]": 0, "[UNK]": 1, "|": 2, "A": 3, "B": 4},
    "tokenizer_config.json": {
        "tokenizer_class": "Wav2Vec2CTCTokenizer",
        "do_lower_case": True,
        "unk_token": "[UNK]",
        "pad_token": "[PAD]",
        "bos_token": None,
        "eos_token": None,
    },
    "config.json": {"model_type": "wav2vec2", "vocab_size": 5},
}


def write_folder(folder, files):
    folder.mkdir()
    for name, content in files.items():
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder
