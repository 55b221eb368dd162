"""How a number is read where it stands."""
