"""The page. Importing this package does not import Gradio; `serve` does."""

import os


def serve(host: str | None = None, port: int | None = None) -> None:
    # Gradio reads these when it is imported.
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from .server import launch

    launch(host, port)
