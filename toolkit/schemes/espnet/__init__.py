"""ESPnet: its tokenizers and its config.yaml."""
