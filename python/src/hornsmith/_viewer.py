"""The search viewer in a notebook."""

import html
from dataclasses import dataclass, field

from ._program import Setting, Tables, run


@dataclass(frozen=True)
class Viewer:
    """A page that shows a search step by step. A notebook draws it, and `page` can be saved as a file."""

    page: str = field(repr=False)
    height: int = 720

    def _repr_html_(self) -> str:
        size = f"width: 100%; height: {self.height}px; border: 0"
        return f'<iframe sandbox="allow-scripts" style="{size}" srcdoc="{html.escape(self.page)}"></iframe>'


def view(tables: Tables, target: str, **settings: Setting) -> Viewer:
    """Learns as `learn` does, and records the search."""
    return Viewer(run("report", tables, {**settings, "target": target}))
