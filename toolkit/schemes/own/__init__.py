"""A scheme made from a function that the user brings."""
