"""A model's files again, with the tokens that a corpus needs and that no fix can replace."""
