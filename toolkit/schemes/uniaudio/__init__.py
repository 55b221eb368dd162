"""UniAudio."""
