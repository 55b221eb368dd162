"""FireRedASR."""
