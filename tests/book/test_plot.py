"""A reader's own plot, and Matplotlib's shorthand on the page, with Matplotlib as the reference."""

from contextlib import nullcontext
from unittest.mock import patch

import numpy as np
import pytest
from matplotlib.colors import BASE_COLORS, CSS4_COLORS, TABLEAU_COLORS, to_rgba
from pytest import approx

from rlmbook import plot
from rlmbook.figures import Explorer, Panel, as_html, shorthand
from rlmbook.figures.recorder import Recorder

from .renderers import without_matplotlib

X, Y = [1, 2, 4], [3, 1, 2]


@pytest.fixture(params=[nullcontext(), without_matplotlib()], ids=["jupyter", "page"])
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
