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
        if together:
            sheet = Figure((WIDTH * len(panels), SHEET))
            yield [Canvas(panel, sheet, column) for column, panel in enumerate(panels)]
        else:
            yield [Canvas(panel, Figure((WIDTH, SHEET)), column=0) for panel in panels]


class Canvas:
    view: View
    marks: list[Mark]

    def __init__(self, panel: Panel, figure: Figure, column: int) -> None:
        self.panel = panel
        self.figure = figure
        width = figure.get_figwidth()
        left = (column * WIDTH + LEFT) / width
        bottom = 1 - (TOP + AXES_HEIGHT) / SHEET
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
        ax = self.ax
        self.marks = list(self._marks())
        self.view = View(self._scale("x"), self._scale("y"))
        if self.panel.equal:
            self.view = self.view.equal()
        ax.set(xlim=self.view.x[:2], ylim=self.view.y[:2])
        _set_ticks(ax.xaxis, self.view.x)
        _set_ticks(ax.yaxis, self.view.y)
        for mark in self.marks:
            for x, y, shape in self.view.edge_markers(mark):
                look = {"marker": shape, "color": mark.color, "markersize": EDGE_MARKER_SIZE}
                ax.add_artist(Line2D([x], [y], transform=ax.transAxes, clip_on=False, **look))

    def _scale(self, name: str) -> Scale:
        ax = self.ax
        log = getattr(ax, f"get_{name}scale")() == "log"
        follows_data = getattr(ax, f"get_autoscale{name}_on")() and not ax.images
        if follows_data:
            fixed = getattr(self.panel, f"{name}lim") or (None, None)
        else:
            fixed = getattr(ax, f"get_{name}lim")()
        column = "xy".index(name)
        least = ax.dataLim.minpos[column] if log else ax.dataLim.p0[column]
        most = ax.dataLim.p1[column]
        return Scale.around(least, most, fixed, log)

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
        handles, labels = self._legend_entries()
        if not labels or self.ax.get_legend():
            return 0.0
        axes_left = self.ax.get_position(original=True).x0
        middle = axes_left + (WIDTH / 2 - LEFT) / self.figure.get_figwidth()
        place: dict[str, Any] = {
            "loc": "upper center",
            "bbox_to_anchor": (middle, 1 - LEGEND_TOP / SHEET),
            "borderpad": 0,
            "borderaxespad": 0,
        }
        legend = self.figure.legend(handles, labels, ncols=2, **place)
        box = legend.get_window_extent()
        if box.width / self.figure.dpi >= WIDTH - 0.1:
            legend.remove()
            box = self.figure.legend(handles, labels, ncols=1, **place).get_window_extent()
        return box.height / self.figure.dpi

    def _legend_entries(self) -> tuple[list[Any], list[str]]:
        """The handles and labels of these axes and their twins."""
        twins = self.ax._twinned_axes.get_siblings(self.ax)
        handles = []
        labels = []
        for ax in self.figure.axes:
            if ax in twins:
                its_handles, its_labels = ax.get_legend_handles_labels()
                handles += its_handles
                labels += its_labels
        return handles, labels

    def pieces(self, backgrounds: dict[Hashable, Any]) -> tuple[list[str], float]:
        """The inside of an SVG, cut before each artist, and the height of the legend.

        Ticks, labels and legend cost most of a drawing's time, so equal ones are drawn once.
        """
        key = self._background_key()
        if key not in backgrounds:
            backgrounds[key] = self._background()
        background, legend_height = backgrounds[key]
        self.ax.set_title("", y=1)
        self.ax.set_axis_off()
        return background + self._svg(), legend_height

    def _background(self) -> tuple[list[str], float]:
        """The pieces with all that the drawing added hidden, and the height of the legend."""
        ax = self.ax
        legend_height = self.legend()
        added = [*ax.lines, *ax.collections, *ax.patches, *ax.texts, *ax.images, *ax.artists]
        added += [*ax.tables, *ax.child_axes, *self.figure.axes[1:], ax.get_legend()]
        visible = [artist for artist in added if artist is not None and artist.get_visible()]
        for artist in visible:
            artist.set_visible(False)
        pieces = self._svg()
        for artist in visible:
            artist.set_visible(True)
        self.figure.legends.clear()
        return pieces, legend_height

    def _background_key(self) -> Hashable:
        ax = self.ax
        ticks = []
        for axis in ax.xaxis, ax.yaxis:
            places = axis.get_majorticklocs()
            ticks.append((*places, *axis.get_major_formatter().format_ticks(places)))
        _, labels = self._legend_entries()
        texts = ax.get_xlabel(), ax.get_ylabel(), ax.get_title(), *labels
        return self.view, *ticks, texts, ax.get_position().bounds, ax.axison

    def _svg(self) -> list[str]:
        file = io.StringIO()
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        self.figure.savefig(file, format="svg", metadata=no_metadata)
        svg = " ".join(file.getvalue().split()).replace("> <", "><")
        svg = re.sub(r"<!--.*?-->", "", svg)
        svg = re.sub(r'<g id="[^"]*"', "<g", svg)  # so that equal artists give equal pieces
        svg = re.sub(r' [dxy]="[^"]*"', _to_hundredths, svg)
        inside = svg.partition("</defs>")[2].removesuffix("</svg>")
        return re.split(r"(?=<g>|<defs>)|(?<=</defs>)", inside.replace('"', "'"))


def _set_ticks(axis: Any, scale: Scale) -> None:
    """The ticks that the page's renderer would draw, unless the drawing has chosen its own."""
    untouched = axis.isDefault_majloc and axis.isDefault_majfmt and not axis.have_units()
    if untouched and axis.get_scale() in ("linear", "log"):
        ticks = scale.ticks()
        axis.set_major_locator(FixedLocator(list(ticks)))
        axis.set_major_formatter(FuncFormatter(lambda place, _: ticks[place]))
        axis.set_minor_locator(NullLocator())


def _to_hundredths(coordinates: re.Match[str]) -> str:
    """A hundredth of a point is invisible. Scale factors are no coordinates, and keep all."""
    return re.sub(r"(\.\d\d)\d+", r"\1", coordinates[0])
