"""The kinds of optional part that a scheme may have."""
