"""A reader's own plot, and Matplotlib's shorthand on the page, with Matplotlib as the reference."""

from contextlib import nullcontext
from unittest.mock import patch

import numpy as np
import pytest
from matplotlib.colors import BASE_COLORS, CSS4_COLORS, TABLEAU_COLORS, to_rgba
from matplotlib.figure import Figure
from pytest import approx

from rlmbook import plot
from rlmbook.figures import Explorer, Panel, as_html, shorthand
from rlmbook.figures.recorder import Recorder

from .test_frames import without_matplotlib

X, Y = [1, 2, 4], [3, 1, 2]


@pytest.fixture(params=[nullcontext(), without_matplotlib], ids=["jupyter", "page"])
def plotted(request):
    def figure(*arguments, **options):
        with patch.object(Explorer, "show", autospec=True) as show:
            assert plot(*arguments, **options) is None  # or Jupyter would print it
        return show.call_args.args[0]

    with request.param:
        yield figure


def test_every_colour_is_matplotlibs():
    others = ["C0", "C1", "C13", "0.25", "#0072B2", "#abc", "#11223344", "Red", "none", (1, 0.5, 0)]
    for color in [*BASE_COLORS, *TABLEAU_COLORS, *CSS4_COLORS, *others, np.array([0, 0, 1, 0.5])]:
        written = shorthand.color(color)
        assert written in (*CSS4_COLORS, "none") or written[0] == "#"  # what SVG knows
        assert to_rgba(written) == approx(to_rgba(color), abs=1 / 255)


@pytest.mark.parametrize("color", ["rot", "'><b ", "#12345", "C", "1.5", "", (1, 2, 3), (0, 1), 3])
@pytest.mark.parametrize("keyword", ["color", "facecolor", "mfc"])
def test_an_unknown_colour_is_an_error(keyword, color):
    with pytest.raises(ValueError, match="is not a colour"):
        Recorder(Panel()).plot(X, Y, **{keyword: color})


@pytest.mark.parametrize(
    ("arguments", "style"),
    [
        *(((X, Y, short), {}) for short in ["o", "r", "ro-", "--", "k-.", ".-", "C1s", "green"]),
        ((Y,), {"color": "C1", "ls": "dashed"}),
        ((Y, "x"), {"c": "r"}),
        ((X, Y, "r", X, X, X, Y, ":"), {}),
        ((X, np.c_[X, Y]), {}),
        ((1, 2, "o"), {}),
    ],
)
def test_the_page_reads_a_call_of_plot_as_matplotlib_does(arguments, style):
    ours = Recorder(Panel())
    ours.plot(*arguments, **style)
    theirs = Figure().add_subplot().plot(*arguments, **style)
    for shape, line in zip(ours.shapes, theirs, strict=True):
        assert shape.parts[0].tolist() == line.get_xydata().tolist()
        assert to_rgba(shape.style["color"]) == approx(to_rgba(line.get_color()), abs=1 / 255)
        assert shape.style.get("marker", "None") == line.get_marker()
        assert shape.style.get("linestyle", "-") == line.get_linestyle().lower()


def test_plot_shows_what_it_is_handed(plotted):
    figure = plotted(X, {"gemessen": Y, 0.5: iter(X)}, "o-", xlabel="α", log="x", title="<b>")
    (view,), (marks,), readout = figure.scene()
    assert {mark.label: mark.points.T.tolist() for mark in marks} == {
        "gemessen": [X, Y],
        "0.5": [X, X],
    }
    assert view.x.log and not view.y.log and not readout and marks[0].color != marks[1].color
    assert "<b>" not in as_html.html(figure)
    (dots,) = plotted(Y, "o").scene().marks[0]
    assert dots.points.T.tolist() == [[0, 1, 2], Y] and not dots.joined
    assert not plotted(1, 2).scene().marks[0][0].joined


def test_plot_says_what_it_leaves_out(plotted):
    assert plotted(X, [1, np.inf, np.nan]).scene().readout == "Es fehlen 2 Punkte: nicht endlich."
    assert "fehlt 1 Punkt" in plotted(X, [0, 1, 2], log="y").scene().readout
    assert "<svg" in plotted(X, [0, 0, 0], log="y").frame(()).pictures[0][0]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((X, Y[:2]), {}, "x has 3 values, but y has 2"),
        ((X, ...), {}, "y must hold numbers"),
        ((["a", "b", "c"], Y), {}, "x must hold numbers"),
        (([], []), {}, "must be a list"),
        ((X, Y, "Punkte"), {}, "is not a format"),
        ((X, Y), {"color": "rot"}, "is not a colour"),
        ((X, Y), {"marker": "Kreis"}, "markers"),
        ((X, Y), {"linestyle": "gestrichelt"}, "is not a line style"),
        ((X, Y), {"log": True}, "log must be"),
    ],
)
def test_plot_names_what_is_wrong(arguments, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        plot(*arguments, **options)
