"""The page's renderer in this Python. It is ten times as fast as Matplotlib."""

from unittest.mock import patch

from rlmbook.figures import frames, svg_renderer


def without_matplotlib():
    return patch.object(frames, "renderer", svg_renderer)
