"""Starts the page, on a laptop or as a Hugging Face Space."""

from toolkit.web import serve

if __name__ == "__main__":
    serve()
