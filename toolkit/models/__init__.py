"""A model: how it is opened and recognised, and how it encodes."""
