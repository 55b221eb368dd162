"""Piper, as piper-tts 1.8.0 runs its voices."""
