"""The public functions and classes. The page, the commands and the HTTP API call nothing below this layer."""
