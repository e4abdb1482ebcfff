"""The built English pages beside the German ones."""

import json
import re
from copy import copy
from zipfile import ZipFile

import pytest

from booktools import SITE, course
from rlmbook import language

from .pages import anchors, parsed

with language.using("en"):
    PAGES = [f"{page}.html" for page in course.load().pages]
every_page = pytest.mark.parametrize("name", PAGES)
GERMAN = re.compile(
    r"\b(?!Hölder)\w*[äöüÄÖÜß„]\w*|\b(?:der|das|und|nicht|ist|eine?|mit|für|von|du|zum|oder|auf|wird|"
    r"Aufgabe|Kapitel|Schritt|Satz|Tipp|Frage|Beispiel|Zeile|Stufe|Punkte|Suche|Abbildung)\b"
)
DECIMAL_COMMA = re.compile(r"\d\{,\}\d|\b0,\d")


def readable(name):
    """All that a reader is shown or read out, but for names of people and of their works."""
    page = copy(parsed(SITE / "en" / name))
    data = [script.extract() for script in page.select("script, style")]
    texts = [json.loads(each.string)["texts"] for each in data if each.get("id") == "exercises"]
    spoken = "alt", "title", "aria-label", "placeholder"
    labels = [tag.get(attribute, "") for tag in page.find_all(True) for attribute in spoken]
    verdicts = [re.sub(r"<[^>]*>", "", text) for text in sum(texts, [])]
    return " ".join([page.get_text(" "), *labels, *verdicts])


@pytest.mark.parametrize(
    "name", [name for name in (*PAGES, "search.html") if "literatur" not in name]
)
def test_a_page_has_no_german_word_and_no_decimal_comma(name):
    text = readable(name)
    assert parsed(SITE / "en" / name).html["lang"] == "en" and len(text) > 500
    assert GERMAN.findall(text) == [] and DECIMAL_COMMA.findall(text) == []


@every_page
def test_a_page_has_the_german_anchors_and_the_two_lead_to_each_other(name):
    german, english = SITE / name, SITE / "en" / name
    article = parsed(german).select_one("article.bd-article")
    lasting = {each["id"] for each in article.select("[id]") if not each.find_parent("svg")}
    # `stelle-7` counts paragraphs, and is no lasting address.
    assert {each for each in lasting - anchors(english) if not each.startswith("stelle-")} == set()
    for here, there in (german, english), (english, german):
        [switch] = parsed(here).select("a.edition")
        assert (here.parent / switch["href"]).resolve() == there


def test_a_german_only_chapter_is_announced_and_leads_to_the_english_front_page():
    links = parsed(SITE / "en/chapters/03_stabilitaet.html").select("article a[hreflang=de]")
    last = [link for link in links if link.next_sibling.next_sibling not in links]
    assert last and all(link.next_sibling.startswith(" (in German)") for link in last)
    [switch] = parsed(SITE / "chapters/09_kernel.html").select("a.edition")
    assert switch["href"] == "../en/index.html"


def test_python_and_the_other_large_files_are_there_once():
    own = [file for file in (SITE / "en").rglob("*") if file.suffix not in ("", ".html")]
    assert max(file.stat().st_size for file in own if file.suffix != ".pdf") < 1_000_000
    assert not [file for file in own if file.suffix in (".whl", ".wasm", ".css")]


def test_the_archive_has_the_english_notebooks_and_a_wheel_that_speaks_english():
    with ZipFile(SITE / "en/downloads/notebooks.zip") as archive:
        names = archive.namelist()
        assert "notebooks/README.txt" in names and "notebooks/09_kernel.ipynb" not in names
        for name in (name for name in names if name.endswith(".ipynb") and "literatur" not in name):
            sources = ["".join(cell["source"]) for cell in json.loads(archive.read(name))["cells"]]
            shown = re.sub(r"<[^>]*>|\]\([^)]*\)|unseal\(.*", "", "\n".join(sources))
            assert GERMAN.findall(shown) == [], name
        with ZipFile(archive.open(next(name for name in names if name.endswith(".whl")))) as wheel:
            assert "rlmbook/translations/en.mo" in wheel.namelist()


@pytest.mark.parametrize("name", [name for name in PAGES if re.search(r"\d\d_", name)])
def test_the_cells_print_the_same_numbers(name):
    def printed(page):
        outputs = parsed(page).select(".cell_output .output.stream")
        return [sorted(re.findall(r"\d+", output.get_text())) for output in outputs]

    assert printed(SITE / "en" / name) == printed(SITE / name) != []
