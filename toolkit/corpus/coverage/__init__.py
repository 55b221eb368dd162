"""A corpus folded into a report of what each scheme loses."""
