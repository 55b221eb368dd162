"""sherpa-onnx: its text2token types, its hotwords and its voices."""
