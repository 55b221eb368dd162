"""The HTML that the page, `--report` and notebooks share."""
