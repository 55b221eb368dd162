"""WeNet: its tokenizers and its train.yaml."""
