"""Bytes in, typed values out: vocabs, lexicons, models and corpora."""
