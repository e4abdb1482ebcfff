"""The built pages, each parsed once."""

from functools import cache

from bs4 import BeautifulSoup


@cache
def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@cache
def anchors(path):
    return {element["id"] for element in parsed(path).find_all(id=True)}
