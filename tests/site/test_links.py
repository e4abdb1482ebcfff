"""The built pages as files: their links and their weight."""

from urllib.parse import unquote, urlsplit

import pytest

from booktools import SITE, course, pages
from rlmbook import language

from .pages import anchors, parsed

with language.using("en"):
    ENGLISH = [f"en/{page}" for page in course.load().pages]
every_page = pytest.mark.parametrize("name", [f"{page}.html" for page in (*pages(), *ENGLISH)])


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
