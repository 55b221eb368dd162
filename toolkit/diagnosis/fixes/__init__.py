"""Rules that propose other spellings of a lost text."""
