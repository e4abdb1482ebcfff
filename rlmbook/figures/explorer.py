"""A drawing in front of its reader: in Jupyter, on the page, in the browser's Python, in a file."""

import os
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ..language import tr
from . import as_html, in_pyodide
from .controls import Control
from .frames import Draw, Drawing
from .panel import Panel


class Explorer(Drawing):
    """A figure with sliders."""

    def show(self) -> None:
        """Display live widgets in a kernel, or all frames when the book is being built."""
        if sys.platform == "emscripten":
            return in_pyodide.display(self, self._summary())
        from . import in_jupyter

        summary = {"text/plain": self._summary()}
        if os.environ.get("RLMLIB_PAGE"):
            in_jupyter.publish({"text/html": as_html.html(self)} | summary)
        else:
            in_jupyter.display(self, summary)

    def save(self, path: str | os.PathLike[str], **parameters: Any) -> None:
        """Write all panels, with axes and legends, as PDF, SVG or PNG: the path's ending decides.

        Keywords set the sliders, as in `figure.save("figure.pdf", alpha=0.1)`.
        """
        if sys.platform == "emscripten":
            raise RuntimeError("save needs Jupyter; on the page, use the button under the figure")
        with self._drawn(parameters, together=True) as (canvases, _):
            for canvas in canvases:
                canvas.legend()
            canvases[0].figure.savefig(path, bbox_inches="tight", dpi=300, facecolor="white")

    def _summary(self) -> str:
        """All that a stored notebook keeps and nbval compares, so it sums up the data."""
        marks = [mark.points.ravel() for panel in self.scene().marks for mark in panel]
        numbers = np.nan_to_num(np.concatenate([[], *marks]), posinf=0, neginf=0)
        checksum = np.arcsinh(numbers) @ np.linspace(1, 2, numbers.size)
        return tr("Abbildung „{title}“ (Prüfsumme {sum})", title=self.title, sum=f"{checksum:.3f}")


def explorer(
    title: str, caption: str, *panels: Panel, id: str = "", **sliders: Control
) -> Callable[[Draw], Explorer]:
    """Turn a drawing function into an `Explorer`; each keyword names one of its parameters.

    `id` is the figure's address on the page and in the slides, in every language.
    """
    return lambda draw: Explorer(draw, title, caption, panels, sliders, id)
