"""What every scheme is built from."""
