"""The mechanism of figures with sliders. Needs `rlmlib[figures]`; see docs/figures.md.

In reading order: controls, panel, view, frames, explorer. Two renderers draw a panel, one with
Matplotlib and one without. `as_html`, `in_jupyter` and `in_pyodide` put it in front of the reader.
The book's own pictures are in `rlmbook.drawings`.
"""

from .controls import Point, Slider
from .explorer import Explorer, explorer
from .panel import Panel

__all__ = ["Explorer", "Panel", "Point", "Slider", "explorer"]
