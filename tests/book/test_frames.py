"""Every figure of the book at every position, and the page's renderer beside Matplotlib."""

import re
from dataclasses import replace
from functools import cache
from itertools import product
from unittest.mock import patch
from xml.etree import ElementTree

import numpy as np
import pytest

from booktools import chromium, notebooks
from booktools.run import run
from rlmbook.figures import as_html, frames, in_jupyter, svg_renderer
from rlmbook.figures.panel import WIDTH

from .ink import ink

every_notebook = pytest.mark.parametrize("stem", [path.stem for path in notebooks()])
without_matplotlib = patch.object(frames, "renderer", svg_renderer)


@cache
def figures(stem):
    """Draw pictures from a copy, `replace(figure)`: a figure keeps its first, whoever drew it."""
    with without_matplotlib:
        return run(stem).figures


@cache
def on_the_page(figure, position):
    """Canvases and readout from the page's renderer, which is ten times as fast as Matplotlib."""
    with without_matplotlib, figure._drawn(figure.parameters(position)) as drawn:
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


@every_notebook
def test_the_page_draws_what_matplotlib_draws_and_no_text_is_cut_off(stem):
    for figure in figures(stem):
        for position in corners(figure):
            parameters, (page, readout) = figure.parameters(position), on_the_page(figure, position)
            case = f"{figure.title} {parameters}"
            with figure._drawn(parameters) as (expected, expected_readout):
                assert readout == expected_readout, case
                for ours, theirs in zip(page, expected, strict=True):
                    assert_same_data_in_same_axes(ours, theirs, case)
                    text = "".join(ElementTree.fromstring("".join(ours.pieces({})[0])).itertext())
                    assert not re.search(r"[$\\{}]|frac|math", text), text
                    theirs.legend()
                    box = theirs.figure.get_tightbbox()
                    assert box.x0 > -0.03 and box.x1 < WIDTH + 0.03, case


def assert_same_data_in_same_axes(ours, theirs, case):
    np.testing.assert_allclose(ours.view, theirs.view, atol=1e-12, err_msg=case)
    for mark, expected in zip(ours.marks, theirs.marks, strict=True):
        assert re.sub("^_.*", "", mark.label) == re.sub("^_.*", "", expected.label), case
        np.testing.assert_allclose(mark.points, expected.points, atol=1e-12, err_msg=case)


@pytest.fixture(scope="module")
def blank_page():
    with chromium.browser() as browser:
        yield browser.new_page()


@pytest.mark.parametrize("stem", [path.stem for path in notebooks() if path.stem != "probeklausur"])
def test_both_renderers_paint_the_same(blank_page, stem):
    assert figures(stem)
    for figure in figures(stem):
        expected = replace(figure).render({})[0].pictures
        with without_matplotlib:
            got = replace(figure).render({})[0].pictures
        for pictures in zip(got, expected, strict=True):
            ours, theirs = (ink(blank_page, picture) for picture in pictures)
            # An empty picture would differ by all of the ink.
            difference = np.linalg.norm(ours - theirs) / np.linalg.norm(theirs)
            assert difference < 0.35, figure.title


@every_notebook
@without_matplotlib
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
