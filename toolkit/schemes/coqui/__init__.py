"""Coqui TTS's TTSTokenizer, for the voices that read characters."""
