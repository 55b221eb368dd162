"""Makes the samples of `piper` and `kokoro` from Unicode's blocks of phonetic letters. They belong to no model."""

import json
from pathlib import Path
from string import ascii_lowercase, digits

HERE = Path(__file__).parent
PHONEMES = [*ascii_lowercase, *"æçðøħŋœβθχᵻ", *map(chr, range(0x250, 0x2A9)), *"ʰʲˈˌː\u0303\u0327\u0329\u032a"]


def write(name: str, config: object) -> None:
    (HERE / name).write_text(json.dumps(config, ensure_ascii=False) + "\n", encoding="utf-8")


def main() -> None:
    symbols = [*"_^$ !'(),-.:;?", *PHONEMES, *digits]
    voice = {"audio": {"sample_rate": 22050}, "espeak": {"voice": "en-us"}, "phoneme_type": "espeak"}
    id_map = {text: [id] for id, text in enumerate(symbols)}
    write("piper-voice.onnx.json", voice | {"num_symbols": len(symbols), "num_speakers": 1, "phoneme_id_map": id_map})
    symbols = [*';:,.!?¡¿—…"()“” ', *PHONEMES]
    vocab = {text: id for id, text in enumerate(symbols, 1)}
    write("kokoro-config.json", {"istftnet": {}, "plbert": {}, "n_token": len(symbols) + 1, "vocab": vocab})


if __name__ == "__main__":
    main()
