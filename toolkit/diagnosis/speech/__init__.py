"""Text that has ids, but that a voice does not say as a person would."""
