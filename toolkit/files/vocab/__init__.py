"""Vocabs in every format, read and written."""
