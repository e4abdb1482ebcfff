"""The built pages as files: their links, their weight, and the addresses that were released."""

from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from booktools import SITE, pages
from tests.released.test_programs import each

every_page = pytest.mark.parametrize("name", [f"{page}.html" for page in pages()])


@cache
def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@cache
def anchors(path):
    return {element["id"] for element in parsed(path).find_all(id=True)}


@every_page
def test_every_link_within_the_site_arrives(name):
    page = SITE / name
    links = [urlsplit(link["href"]) for link in parsed(page).find_all("a", href=True)]
    assert len(links) > 20 and not any(link.scheme == "file" for link in links)
    for link in (link for link in links if not link.scheme):
        target = (page.parent / unquote(link.path)).resolve() if link.path else page
        assert target.is_relative_to(SITE) and target.stat().st_size, link.geturl()
        assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()


@every_page
def test_a_page_is_light_and_describes_its_pictures(name):
    assert (SITE / name).stat().st_size <= 3_000_000
    alts = [image.get("alt", "") for image in parsed(SITE / name).select("article img")]
    assert [alt for alt in alts if len(alt) <= 30] == []


@each("anchors")
def test_a_released_page_keeps_its_anchors(name, frozen):
    assert set(frozen.split()) - anchors(SITE / name) == set()
