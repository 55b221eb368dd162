"""The public functions, which check their arguments, and the other names that the page and the commands use."""
