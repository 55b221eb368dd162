"""Writes whisper-tokens.txt, which is the sample tokenizer.json in base64, and mms-vocab.json."""

import base64
import json
import string
from pathlib import Path

from toolkit.schemes.transformers.byte_bpe import bytes_of, is_marker

HERE = Path(__file__).parent


def main() -> None:
    ids = json.loads((HERE / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    pieces = [bytes_of(text) for text in sorted(ids, key=ids.get) if not is_marker(text)]
    lines = (f"{base64.b64encode(piece).decode()} {id}\n" for id, piece in enumerate(pieces))
    (HERE / "whisper-tokens.txt").write_text("".join(lines), encoding="utf-8", newline="\n")
    letters = {char: id for id, char in enumerate(f"q{string.ascii_lowercase.replace('q', '')} '-")}
    (HERE / "mms-vocab.json").write_text(json.dumps(letters, indent=2) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
