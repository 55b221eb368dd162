"""Whisper, as Transformers' WhisperTokenizer makes its labels."""
