"""NeMo's models for speech recognition."""
