"""Writes a corpus again, with the fixes applied to its transcripts."""
