"""Loops over the toolkits' own tokenizers. Each takes the corpus and the folder of samples."""
