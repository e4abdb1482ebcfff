"""Links and slides name a figure by the address that it was released with."""

import json
import re
from pathlib import Path

import pytest

from booktools import SITE
from booktools.translation import catalogues

RELEASED = json.loads(Path(__file__).with_name("figure-addresses.json").read_bytes())


@pytest.mark.parametrize("page", RELEASED)
def test_a_figure_keeps_its_address_in_every_language(page):
    translations = [
        each for each in catalogues.languages() if catalogues.file_of(page, each).exists()
    ]
    for folder in "", *translations:
        html = (SITE / folder / f"{page}.html").read_text("utf-8")
        found = re.findall(r'<figure class="explorer" id="([^"]+)"', html)
        assert [each for each in found if each in RELEASED[page]] == RELEASED[page], folder
