"""The page's own renderer paints what Matplotlib paints, compared as pixels."""

import base64
from dataclasses import replace

import numpy as np
import pytest

from booktools import notebooks
from rlmbook.figures.panel import AXES_HEIGHT, AXES_WIDTH, LEFT, TOP, WIDTH
from tests.book.test_frames import figures, without_matplotlib

DOTS = 60  # an inch
PATCH = 8  # pixels; within a patch, dashes and markers may lie differently
ROWS, COLUMNS = (int(inches * DOTS) // PATCH - 1 for inches in (AXES_HEIGHT, AXES_WIDTH))
INSIDE_THE_AXES = f"""async svg => {{
    const image = new Image();
    image.src = `data:image/svg+xml,${{encodeURIComponent(svg)}}`;
    await image.decode();
    const canvas = new OffscreenCanvas({COLUMNS * PATCH}, {ROWS * PATCH}).getContext("2d");
    canvas.fillStyle = "white";
    canvas.fillRect(0, 0, 999, 999);
    const [left, top] = [{LEFT * DOTS + PATCH / 2}, {TOP * DOTS + PATCH / 2}];
    const width = {WIDTH * DOTS};
    canvas.drawImage(image, -left, -top, width, (width * image.height) / image.width);
    const {{ data }} = canvas.getImageData(0, 0, {COLUMNS * PATCH}, {ROWS * PATCH});
    return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
}}"""


@pytest.fixture(scope="module")
def ink(browser):
    """How much of each colour a picture's patches take from the white."""

    def measure(pieces):
        data = base64.b64decode(page.evaluate(INSIDE_THE_AXES, "".join(pieces)))
        pixels = np.frombuffer(data, np.uint8).reshape(ROWS, PATCH, COLUMNS, PATCH, 4)
        return (255 - pixels[..., :3]).mean(axis=(1, 3))

    with browser.new_page() as page:
        yield measure


@pytest.mark.parametrize("stem", [path.stem for path in notebooks() if path.stem != "probeklausur"])
def test_both_renderers_paint_the_same(ink, stem):
    assert figures(stem)
    for figure in figures(stem):
        expected = replace(figure).render({})[0].pictures
        with without_matplotlib:
            got = replace(figure).render({})[0].pictures
        for ours, theirs in zip(map(ink, got), map(ink, expected), strict=True):
            # An empty picture would differ by all of the ink.
            difference = np.linalg.norm(ours - theirs) / np.linalg.norm(theirs)
            assert difference < 0.35, figure.title
