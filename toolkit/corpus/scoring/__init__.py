"""What the errors of a recogniser owe to formatting and to its vocab."""
