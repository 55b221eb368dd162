"""Why text is lost and what to write instead; whether a vocab is sound, and which schemes fit it."""
