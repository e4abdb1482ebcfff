"""Every figure of the book at every position, and the page's renderer beside Matplotlib."""

import re
from functools import cache
from itertools import product
from unittest.mock import patch
from xml.etree import ElementTree

import numpy as np
import pytest

from booktools import notebooks
from booktools.run import run
from rlmbook.figures import as_html, frames, in_jupyter, svg_renderer
from rlmbook.figures.panel import WIDTH

every_notebook = pytest.mark.parametrize("stem", [path.stem for path in notebooks()])
without_matplotlib = patch.object(frames, "renderer", svg_renderer)


@cache
def figures(stem):
    return run(stem).figures


def corners(figure):
    ends = ({0, len(slider.values) - 1} for slider in figure.sliders.values())
    return map(figure.parameters, {figure.start, *product(*ends)})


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
        for parameters in map(figure.parameters, figure.positions()):
            with without_matplotlib:  # ten times as fast, and the same by the next test
                views, marks, readout = figure.scene(**parameters)
            assert readout and not re.search(r"\b(nan|inf)\b", readout), (figure.title, parameters)
            for panel in zip(views, marks, strict=True):
                found += [(figure.title, parameters, fault) for fault in faults(*panel)]
    assert found == []


@every_notebook
def test_the_page_draws_the_same_data_in_the_same_axes_as_matplotlib(stem):
    for figure in figures(stem):
        for parameters in corners(figure):
            expected = figure.scene(**parameters)
            with without_matplotlib:
                got, (parts, _, _) = figure.scene(**parameters), figure._parts(parameters)
            np.testing.assert_allclose(got.views, expected.views, atol=1e-12, err_msg=figure.title)
            assert got.readout == expected.readout
            for ours, theirs in zip(sum(got.marks, []), sum(expected.marks, []), strict=True):
                assert re.sub("^_.*", "", ours.label) == re.sub("^_.*", "", theirs.label)
                np.testing.assert_allclose(ours.points, theirs.points, atol=1e-12)
            for inside, _ in parts:
                text = "".join(ElementTree.fromstring("".join(inside)).itertext())
                assert not re.search(r"[$\\{}]|frac|math", text), text


@every_notebook
def test_no_text_is_cut_off_at_the_side(stem):
    for figure in figures(stem):
        for parameters in corners(figure):
            with figure._drawn(parameters) as (canvases, _):
                for canvas in canvases:
                    canvas.legend()
                    box = canvas.figure.get_tightbbox()
                    assert box.x0 > -0.03 and box.x1 < WIDTH + 0.03, (figure.title, parameters)


@every_notebook
def test_every_widget_follows_its_sliders(stem):
    for figure in figures(stem):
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
