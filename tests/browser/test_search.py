"""Search leads to the place that defines or states a thing, from disk and from a server."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from booktools import SITE, pages
from tests.site.pages import parsed

HITS = "#search-results li"
BEST = """query => {
    const field = document.querySelector(".bd-search-container input");
    field.value = query;
    field.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll("#search-results li > a")].slice(0, 3).map(a => a.hash);
}"""


@pytest.fixture(scope="module")
def page(visit_once):
    return visit_once("search.html")


@pytest.fixture
def search(page):
    def hits(query):
        page.evaluate(BEST, query)
        page.evaluate("MathJax.startup.promise")
        return page.locator(HITS)

    return hits


def best_of(page, queries):
    """The first three anchors for each. Excerpts that are replaced at once are never typeset."""
    return page.evaluate(f"queries => queries.map({BEST})", list(queries))


def elements(selector):
    for name in pages():
        yield from parsed(SITE / f"{name}.html").select(selector)


def hit_with(title, hits):
    return next(hit for hit in hits.all()[:3] if title in hit.locator("a").inner_text())


def test_the_place_is_among_three_readable_hits(search):
    for query, title, excerpt in [
        ("Stabilitaet", "Definition 13.1", "austauschstabil"),
        ("Hinge", "Beispiel 13.2", "Hinge Loss"),
        ("Lipschitz", "Annahmen an den Loss", "Lipschitz"),
        ("Aufgabe 3.1", "Aufgabe 3.1", "Soft-SVM"),
        ("hundertmal", "Frage 3.3", "hundertmal so groß"),
        ("Anmerkung E2", "Anmerkung E2", "Skript"),  # in a fold
    ]:
        hits = search(query)
        assert "api.html" not in hits.first.locator("a").get_attribute("href"), query
        assert not re.search(r"\\|\$|ipynb|Richtig\.|Falsch\.", " ".join(hits.all_inner_texts()))
        assert hits.locator("mjx-merror").count() == 0
        expect(hit_with(title, hits).locator("p")).to_contain_text(excerpt)


@pytest.mark.parametrize(
    ("via", "query", "title"),
    [("http", "Stabilität", "Definition 13.1"), ("file", "Satz 2.2", "Satz 2.2")],
    ids=["in the open", "in a fold"],
)
def test_a_click_on_a_hit_lands_on_its_place(visit, via, query, title):
    page = visit(f"search.html?q={quote(query)}", via)
    hit_with(title, page.locator(HITS)).locator("a").click()
    page.wait_for_url("**/chapters/**")
    page.evaluate("Promise.all([MathJax.startup.promise, document.fonts.ready])")
    expect(page.locator(":target > .admonition-title")).to_contain_text(title)
    expect(page.locator(":target > .admonition-title")).to_be_in_viewport()
    expect(page.locator(":target .highlighted").first).to_be_in_viewport()


def test_every_numbered_box_and_every_term_of_the_glossary_is_found(page):
    wanted = []
    for element in elements("article div.admonition[id], article p[id^=g-]"):
        if element.name == "p":
            wanted.append((element.strong.get_text(), element["id"]))
        elif number := re.match(r"(?!Beweis)\w+ (\w+\.\d+|E\d+)", element.p.get_text()):
            wanted.append((number[0], element["id"]))
    assert len(wanted) > 80
    best = best_of(page, (query for query, _ in wanted))
    missed = [query for (query, id), hits in zip(wanted, best, strict=True) if f"#{id}" not in hits]
    assert missed == []


def test_spellings_of_one_query_find_the_same(page):
    for usual, *others in [
        ("Stabilität", "STABILITAET", "Stabilitat", "Stabilita\u0308t", "Was ist Stabilität?"),
        ("Gleichmäßige Stabilität", "gleichmaessige stabilitaet"),
        ("Lipschitz", "Lipshitz", ' "Lipschitz" '),
        ("ρ", "rho", r"\rho"),
        ("Satz 13.8", "Satz13.8", "Satz 13,8", "satz13,8"),
        ("13.8", "13,8"),
        ("Lipschitz-stetig", "Lipschitzstetig", "lipschitzstetige"),
    ]:
        best, *alike = best_of(page, [usual, *others])
        assert len(best) == 3 and alike == [best] * len(others), usual
    assert page.evaluate(BEST, "13.8")[0] == "#satz-13-8"
    assert page.evaluate(BEST, "Lipschitzstetig")[0] == "#g-lipschitz"
    assert page.evaluate(BEST, "replace_one")[0] == "#rlmlib.replace_one"


def test_a_word_in_a_solution_leads_to_the_exercise_and_is_not_quoted(search):
    hit = search("Austauschschritten").filter(has_text="Aufgabe 3.3")
    expect(hit).to_contain_text("im eingeklappten Teil")
    expect(hit).not_to_contain_text("Austauschschritten")


def test_a_query_stays_text(search):
    query = "<img src=qqqq> \\(x\\) constructor"
    page = search(query).page
    expect(page.locator("#search-results")).to_contain_text(f"Keine Treffer für „{query}“")


def assert_magnifier_is_beside_the_field(form):
    magnifier, field = (form.locator(part).bounding_box() for part in ("i", "[name=q]"))
    assert magnifier["width"] > 5 and magnifier["x"] + magnifier["width"] <= field["x"]


def test_from_a_chapter_to_more_hits_on_a_phone(visit):
    page = visit("chapters/literatur.html", width=375)
    page.locator("button.search-button__button:visible").first.click()
    assert_magnifier_is_beside_the_field(page.locator("dialog form.bd-search"))
    page.keyboard.type("Loss\n")
    expect(page.locator(HITS)).to_have_count(15)
    assert_magnifier_is_beside_the_field(page.locator(".bd-search-container form"))
    page.get_by_role("button", name="Weitere Treffer").click()
    expect(page.locator(HITS)).to_have_count(30)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
