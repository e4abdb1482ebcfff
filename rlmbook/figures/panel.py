"""One pair of axes: what it is told in advance, and where it lies in its picture."""

from dataclasses import dataclass

# In inches. A panel alone fits a phone, and two fit a page.
WIDTH = 4.0
LEFT = 0.76  # of the axes, for the y axis' ticks and label
AXES_WIDTH = 3.12
TOP = 0.32  # for the title
AXES_HEIGHT = 2.4
BELOW = 0.52  # for the x axis' ticks and label
LEGEND_TOP = TOP + AXES_HEIGHT + BELOW

Limits = tuple[float | None, float | None]


@dataclass(frozen=True)
class Panel:
    """Labels and limits; a limit that is None follows the data. The drawing may set either too.

    `alt` says what the panel shows, `log` names axes, as "xy", and `equal` gives both one scale.
    """

    xlabel: str = ""
    xlim: Limits | None = None
    ylabel: str = ""
    ylim: Limits | None = None
    alt: str = ""
    title: str = ""
    log: str = ""
    equal: bool = False
    categories: tuple[str, ...] = ()  # names for x = 0, 1, 2, …
