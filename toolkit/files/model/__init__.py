"""The files of a model, as it is shipped."""
