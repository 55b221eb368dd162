"""The files that a scheme needs beside its vocab."""
