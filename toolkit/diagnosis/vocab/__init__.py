"""What a vocab is made of, and whether it is sound."""
