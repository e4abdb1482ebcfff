"""A panel drawn by Matplotlib, as pieces of SVG or into a file."""

import io
import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from .panel import AXES_HEIGHT, AXES_WIDTH, LEFT, LEGEND_TOP, TOP, WIDTH, Panel
from .style import EDGE_MARKER_SIZE, RC
from .view import Mark, Scale, View

SHEET = 8.0  # inches, with room for any legend; the picture is cut off below it


@contextmanager
def opened(panels: Sequence[Panel], together: bool = False) -> Iterator[list["Canvas"]]:
    """Fresh axes in the book's style, whatever the reader's: a figure each, or side by side."""
    with matplotlib.style.context(["default", RC]):
        sheet = Figure((WIDTH * len(panels), SHEET)) if together else None
        yield [
            Canvas(panel, sheet or Figure((WIDTH, SHEET)), k * together)
            for k, panel in enumerate(panels)
        ]


class Canvas:
    view: View
    marks: list[Mark]

    def __init__(self, panel: Panel, figure: Figure, column: int) -> None:
        self.panel, self.figure, width = panel, figure, figure.get_figwidth()
        left, bottom = (column * WIDTH + LEFT) / width, 1 - (TOP + AXES_HEIGHT) / SHEET
        self.ax: Any = figure.add_axes((left, bottom, AXES_WIDTH / width, AXES_HEIGHT / SHEET))
        self.ax.set(xlabel=panel.xlabel, ylabel=panel.ylabel)
        self.ax.set_title(panel.title, y=1)  # a fixed place spares the search for one
        self.ax.set(**{f"{name}scale": "log" for name in panel.log})
        for name, limits in ("xlim", panel.xlim), ("ylim", panel.ylim):
            if limits is not None and None not in limits:
                self.ax.set(**{name: limits})
        if panel.categories:
            self.ax.set_xticks(range(len(panel.categories)), panel.categories)

    def finish(self) -> None:
        """Once the drawing is done: limits, ticks, and markers for what has left the view."""
        ax, self.marks = self.ax, list(self._marks())
        self.view = View(self._scale("x"), self._scale("y"))
        if self.panel.equal:
            self.view = self.view.equal()
        ax.set(xlim=self.view.x[:2], ylim=self.view.y[:2])
        for axis, scale in zip((ax.xaxis, ax.yaxis), self.view, strict=True):
            untouched = axis.isDefault_majloc and axis.isDefault_majfmt and not axis.have_units()
            if untouched and axis.get_scale() in ("linear", "log"):
                ticks = scale.ticks()
                axis.set_major_locator(FixedLocator(list(ticks)))
                axis.set_major_formatter(FuncFormatter(lambda place, _, t=ticks: t[place]))
                axis.set_minor_locator(NullLocator())
        for mark in self.marks:
            for x, y, shape in self.view.edge_markers(mark):
                look = {"marker": shape, "color": mark.color, "markersize": EDGE_MARKER_SIZE}
                ax.add_artist(Line2D([x], [y], transform=ax.transAxes, clip_on=False, **look))

    def _scale(self, name: str) -> Scale:
        ax, k = self.ax, "xy".index(name)
        log = getattr(ax, f"get_{name}scale")() == "log"
        follows = getattr(ax, f"get_autoscale{name}_on")() and not ax.images
        fixed = getattr(self.panel, f"{name}lim") if follows else getattr(ax, f"get_{name}lim")()
        least = (ax.dataLim.minpos if log else ax.dataLim.p0)[k]
        return Scale.around(least, ax.dataLim.p1[k], fixed or (None, None), log)

    def _marks(self) -> Iterator[Mark]:
        ax = self.ax
        for line in ax.lines:
            in_data = line.get_transform().contains_branch_seperately(ax.transData)
            across = {(False, True): "x", (True, False): "y"}.get(tuple(in_data), "")
            joined = line.get_linestyle() != "None"
            yield Mark(line.get_label(), line.get_xydata(), joined, line.get_color(), across)
        for bars in ax.containers:
            if isinstance(bars, BarContainer) and len(bars):
                tip = (1, 0.5) if bars.orientation == "horizontal" else (0.5, 1)
                tips = np.array([bar.get_patch_transform().transform(tip) for bar in bars])
                yield Mark(str(bars.get_label()), tips, False, bars[0].get_facecolor())
        for dots in ax.collections:
            if isinstance(dots, PathCollection):
                color = [*dots.get_facecolor(), "k"][0]
                yield Mark(str(dots.get_label()), np.array(dots.get_offsets()), False, color)

    def legend(self) -> float:
        """Add the legend below the axes, and say how many inches it takes."""
        entries = [ax.get_legend_handles_labels() for ax in self._own_axes()]
        handles, labels = (
            [each for part in side for each in part] for side in zip(*entries, strict=True)
        )
        if not labels or self.ax.get_legend():
            return 0.0
        middle = (
            self.ax.get_position(original=True).x0 + (WIDTH / 2 - LEFT) / self.figure.get_figwidth()
        )
        place: dict[str, Any] = {"loc": "upper center", "borderpad": 0, "borderaxespad": 0}
        for columns in 2, 1:
            anchor = middle, 1 - LEGEND_TOP / SHEET
            legend = self.figure.legend(
                handles, labels, ncols=columns, bbox_to_anchor=anchor, **place
            )
            box = legend.get_window_extent()
            if box.width / self.figure.dpi < WIDTH - 0.1 or columns == 1:
                break
            legend.remove()
        return box.height / self.figure.dpi

    def _own_axes(self) -> list[Any]:
        return [ax for ax in self.figure.axes if ax in self.ax._twinned_axes.get_siblings(self.ax)]

    def pieces(self, backgrounds: dict[Hashable, Any]) -> tuple[list[str], float]:
        """The inside of an SVG, cut before each artist, and the height of the legend.

        Ticks, labels and legend cost most of a drawing's time, so equal ones are drawn once.
        """
        ax, key = self.ax, self._background_key()
        if key not in backgrounds:
            height = self.legend()
            drawn = [*ax.lines, *ax.collections, *ax.patches, *ax.texts, *ax.images, *ax.artists]
            drawn += [*ax.tables, *ax.child_axes, *self.figure.axes[1:], ax.get_legend()]
            drawn = [artist for artist in drawn if artist is not None and artist.get_visible()]
            for artist in drawn:
                artist.set_visible(False)
            backgrounds[key] = self._svg(), height
            for artist in drawn:
                artist.set_visible(True)
            self.figure.legends.clear()
        ax.set_title("", y=1)
        ax.set_axis_off()
        background, height = backgrounds[key]
        return background + self._svg(), height

    def _background_key(self) -> Hashable:
        ax = self.ax
        ticks = [
            (*places, *axis.get_major_formatter().format_ticks(places))
            for axis in (ax.xaxis, ax.yaxis)
            for places in [axis.get_majorticklocs()]
        ]
        labels = [label for own in self._own_axes() for label in own.get_legend_handles_labels()[1]]
        texts = ax.get_xlabel(), ax.get_ylabel(), ax.get_title(), *labels
        return self.view, *ticks, texts, ax.get_position().bounds, ax.axison

    def _svg(self) -> list[str]:
        file = io.StringIO()
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        self.figure.savefig(file, format="svg", metadata=blank)
        svg = " ".join(file.getvalue().split()).replace("> <", "><")
        svg = re.sub(r'<g id="[^"]*"|<!--.*?-->', lambda m: "<g" * (m[0][1] == "g"), svg)
        # A hundredth of a point is invisible; scale factors keep their digits.
        svg = re.sub(r' [dxy]="[^"]*"', lambda m: re.sub(r"(\.\d\d)\d+", r"\1", m[0]), svg)
        inside = svg.partition("</defs>")[2].removesuffix("</svg>")
        return re.split(r"(?=<g>|<defs>)|(?<=</defs>)", inside.replace('"', "'"))
