"""Hugging Face's `tokenizers`."""
