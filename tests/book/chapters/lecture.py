"""What the tests of chapters 0 to 4 share: the unedited chapters, and the slides about them."""

import re
from functools import cache

from booktools import ROOT
from booktools.run import run

SLIDES = (ROOT / "slides" / "vorlesung.md").read_text("utf-8")

as_shipped = cache(run)


def slide_with(figure):
    """The source of the first slide that shows this figure, with its notes."""
    return next(slide for slide in SLIDES.split("\n## ") if f"@figure {figure}" in slide)


def numbers(pattern, text):
    """The German numbers that the pattern's groups find."""
    return [float(each.replace(",", ".").replace("−", "-")) for each in re.findall(pattern, text)]
