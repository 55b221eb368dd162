"""What one line loses, why, and what to write instead."""
