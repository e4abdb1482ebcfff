"""Every figure of the book at every position, and the page's renderer beside Matplotlib."""

import re
from dataclasses import replace
from functools import cache
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.colors import to_rgba
from pytest import approx

from booktools import chromium, notebooks
from booktools.run import run
from rlmbook.figures import Panel, as_html, explorer, frames, in_jupyter
from rlmbook.figures.panel import WIDTH

from .ink import ink
from .renderers import without_matplotlib

STEMS = [path.stem for path in notebooks()]
every_notebook = pytest.mark.parametrize("stem", STEMS)

X = [1, 2, 4]
Y = [3, 1, 2]
CALLS_OF_PLOT = [
    *(((X, Y, short), {}) for short in ["o", "r", "ro-", "--", "k-.", ".-", "C1s", "green"]),
    ((Y,), {"color": "C1", "ls": "dashed"}),
    ((Y, "x"), {"c": "r"}),
    ((X, Y, "r", X, X, X, Y, ":"), {}),
    ((X, np.c_[X, Y]), {}),
    ((1, 2, "o"), {}),
]


@explorer("Every way to call plot", "", Panel())
def shorthand(ax):
    for arguments, style in CALLS_OF_PLOT:
        ax.plot(*arguments, **style)


@cache
def figures(stem):
    """Draw pictures from a copy, `replace(figure)`: a figure keeps its first, whoever drew it."""
    if stem == "shorthand":
        return [shorthand]
    with without_matplotlib():
        return run(stem, edits={}).figures  # as a reader has them, without the pins


@cache
def on_the_page(figure, position):
    """Canvases and readout from the page's renderer."""
    with without_matplotlib(), figure._drawn(figure.parameters(position)) as drawn:
        return drawn


def corners(figure):
    ends = ({0, len(slider.values) - 1} for slider in figure.sliders.values())
    return {figure.start, *product(*ends)}


def faults(view, marks):
    """What makes a panel useless: nothing in view, or all of it in one small patch."""
    places = [view.shares(mark.points, mark.across) for mark in marks]
    for mark, shares in zip(marks, places, strict=True):
        seen = (np.abs(shares - 0.5) <= 0.501).all(axis=1).any() or view.edge_markers(mark)
        if np.isfinite(shares).all(axis=1).any() and not seen:
            yield f"{mark.label} is neither in view nor marked at the edge"
    inside = np.vstack([np.empty((0, 2)), *places])
    inside = inside[(np.abs(inside - 0.5) <= 0.501).all(axis=1)]
    if len(inside) == 0 or np.ptp(inside, axis=0).max() < 0.3:
        yield "lines, dots and bars span less than 30 % of either axis"


@every_notebook
def test_every_picture_shows_its_subject_at_every_position(stem):
    found = []
    for figure in figures(stem):
        for position in figure.positions():
            canvases, readout = on_the_page(figure, position)
            case = f"{figure.title} {figure.parameters(position)}"
            assert readout or not figure.sliders, figure.title  # `plot` has neither
            assert not re.search(r"\b(nan|inf)\b", readout), case
            found += [(case, fault) for each in canvases for fault in faults(each.view, each.marks)]
    assert found == []


@pytest.fixture(scope="module")
def blank_page():
    with chromium.browser() as browser:
        yield browser.new_page()


@pytest.mark.parametrize("stem", [*STEMS, "shorthand"])
def test_the_page_draws_what_matplotlib_draws_and_no_text_is_cut_off(blank_page, stem):
    assert figures(stem) or not (stem[0].isdigit() or stem == "index")
    measured = set()
    for figure in figures(stem):
        for position in corners(figure):
            parameters = figure.parameters(position)
            case = f"{figure.title} {parameters}"
            page, readout = on_the_page(figure, position)
            with figure._drawn(parameters) as (matplotlib, expected_readout):
                assert readout == expected_readout, case
                for ours, theirs in zip(page, matplotlib, strict=True):
                    assert_same_data_in_same_axes(ours, theirs, case)
                    assert_same_look_of_lines(ours, theirs, case)
                    assert_no_tex_is_left(ours)
                    # Measuring is the slowest step, and most positions have the same texts.
                    margins = all_that_can_stick_out(ours, theirs)
                    if margins not in measured:
                        assert_nothing_is_cut_off(theirs, case)
                        measured.add(margins)
                    if position == figure.start:
                        assert_same_ink(blank_page, ours, theirs, case)


def assert_same_data_in_same_axes(ours, theirs, case):
    np.testing.assert_allclose(ours.view, theirs.view, atol=1e-12, err_msg=case)
    for mark, expected in zip(ours.marks, theirs.marks, strict=True):
        assert re.sub("^_.*", "", mark.label) == re.sub("^_.*", "", expected.label), case
        np.testing.assert_allclose(mark.points, expected.points, atol=1e-12, err_msg=case)


def assert_same_look_of_lines(ours, theirs, case):
    styles = [shape.style for shape in ours.ax.shapes if shape.kind == "line"]
    lines = theirs.ax.lines[: len(styles)]  # the rest are the markers at the edge
    for style, line in zip(styles, lines, strict=True):
        assert to_rgba(style["color"]) == approx(to_rgba(line.get_color()), abs=1 / 255), case
        marker = "" if line.get_marker() in ("None", "none") else line.get_marker()
        assert style.get("marker", "") == marker, case
        dashes = style.get("linestyle", "-")
        named = "--" if isinstance(dashes, tuple) else dashes  # as Matplotlib reports a pattern
        assert named == line.get_linestyle().lower(), case


def assert_no_tex_is_left(ours):
    pieces, _ = ours.pieces({})
    text = "".join(ElementTree.fromstring("".join(pieces)).itertext())
    assert not re.search(r"[$\\{}]|frac|math", text), text


def all_that_can_stick_out(ours, theirs):
    """Ticks, labels and legend, and what the axes do not clip."""
    shapes = ours.ax.shapes
    unclipped = [each for each in shapes if not each.style.get("clip_on", each.kind != "text")]
    return theirs._background_key(), repr(unclipped)


def assert_nothing_is_cut_off(theirs, case):
    theirs.legend()
    box = theirs.figure.get_tightbbox()
    theirs.figure.legends.clear()
    assert box.x0 > -0.03 and box.x1 < WIDTH + 0.03, case


def assert_same_ink(page, ours, theirs, case):
    def painted(canvas):
        pieces, _ = canvas.pieces({})
        return ink(page, [frames.SVG.format(72 * WIDTH, 72 * WIDTH), *pieces, "</svg>"])

    expected = painted(theirs)
    # An empty picture would differ by all of the ink.
    assert np.linalg.norm(painted(ours) - expected) < 0.35 * np.linalg.norm(expected), case


@every_notebook
@without_matplotlib()
def test_every_widget_follows_its_sliders(stem):
    for figure in map(replace, figures(stem)):
        picture, *sliders, _, _ = in_jupyter.widget(figure).children
        for slider in sliders:
            name = "index" if hasattr(slider, "index") else "value"
            ends = (0, len(slider.options) - 1) if name == "index" else (slider.min, slider.max)
            start, seen = getattr(slider, name), {picture.value}
            for value in *ends, start:
                setattr(slider, name, value)
                seen.add(picture.value)
            assert len(seen) > 1 or len(set(ends)) == 1, (figure.title, slider.description)


@every_notebook
def test_anchors_are_distinct(stem):
    assert len({as_html.anchor(figure) for figure in figures(stem)}) == len(figures(stem))
