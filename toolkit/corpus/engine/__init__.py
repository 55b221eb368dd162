"""Runs and diagnoses each distinct unit of a corpus once. `coverage` and `fix` both stand on it."""
