"""The anchors of a release's pages, for tests/site/test_links.py."""

import json
from pathlib import Path

import pytest


def each(part):
    release = json.loads(Path(__file__).with_name("e23cc75.json").read_bytes())
    return pytest.mark.parametrize(("name", "frozen"), release[part].items(), ids=release[part])
