"""Makes a new vocab from a corpus."""
