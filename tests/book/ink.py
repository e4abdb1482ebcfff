"""An SVG picture as a browser paints it, coarse enough to compare two renderers."""

import base64

import numpy as np

from rlmbook.figures.panel import AXES_HEIGHT, AXES_WIDTH, LEFT, TOP, WIDTH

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


def ink(page, pieces):
    """How much of each colour a picture's patches take from the white."""
    data = base64.b64decode(page.evaluate(INSIDE_THE_AXES, "".join(pieces)))
    pixels = np.frombuffer(data, np.uint8).reshape(ROWS, PATCH, COLUMNS, PATCH, 4)
    return (255 - pixels[..., :3]).mean(axis=(1, 3))
