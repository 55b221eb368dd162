"""Files of transcripts, and their layouts."""
