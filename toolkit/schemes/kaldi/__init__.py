"""Kaldi and Vosk."""
