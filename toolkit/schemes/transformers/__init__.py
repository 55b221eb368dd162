"""Hugging Face's Transformers: its tokenizers for wav2vec2 and models like it, for Whisper, and for the MMS voices."""
