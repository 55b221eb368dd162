"""The MMS voices, in Transformers."""
