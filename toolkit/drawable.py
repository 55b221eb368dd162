"""Lets a result draw itself in a notebook."""

from importlib import import_module


class Drawable:
    def _repr_html_(self) -> str:
        # The drawing lies in a higher layer, and Jinja is slow to import, so it is loaded only when a notebook asks.
        return str(import_module(".reports.notebook", __package__).draw(self))
