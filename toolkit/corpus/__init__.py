"""All that is done with a whole corpus."""
