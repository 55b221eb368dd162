"""What the voices that take phonemes share: espeak-ng in a child process, and links from phonemes to words."""
