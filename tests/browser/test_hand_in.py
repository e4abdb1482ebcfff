"""Withheld exercises, from the student's form to their page of feedback."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from booktools import SITE, course
from booktools.marks.command import mark
from booktools.marks.hand_ins import hand_ins
from booktools.site.exercises import page_data
from booktools.site.progress import route_data
from booktools.sources.answering import answering
from booktools.sources.route import route

from .forms import type_into

CHAPTER = "chapters/03_stabilitaet.html"
POINTS = {"3.1": 6, "3.3": 4, "3.6": 10}


def with_forms_of(settings, html):
    """The built page with the data that a build of this course would give it, which is quicker."""
    found = answering(course.exercises()["3.1"], settings.withheld)
    data = {"exercises": page_data(found, settings), "route": route_data(route(settings))}

    def script(old):
        return old[1] + json.dumps(data[old[2]]).replace("<", "\\u003c")

    return re.sub(r'(<script[^>]* id="(exercises|route)"[^>]*>)[^<]*', script, html)


def test_a_student_hands_in_and_gets_feedback(visit, bases, browser, tmp_path):
    settings = replace(course.load(), withheld=frozenset(POINTS))
    html = with_forms_of(settings, (SITE / CHAPTER).read_text("utf-8"))
    page = visit("chapters/literatur.html", "http", formulas=False)
    page.route(
        f"**/{CHAPTER}*", lambda request: request.fulfill(body=html, content_type="text/html")
    )
    page.goto(bases["http"] + CHAPTER)

    exercises = answering(course.exercises()["3.1"])
    alpha, m, rho, _ = exercises["3.1"].exercise.sets[5].given.values()
    distance = rho / (alpha * m)
    numbers, proof = page.locator("#aufgabe-3-1"), page.locator("#aufgabe-3-3")
    fields = numbers.get_by_role("textbox")
    expect(fields).to_have_count(3)
    type_into(fields.nth(0), f"{distance:.6f}")
    type_into(fields.nth(1), "<b>")
    fields.nth(1).press("Tab")
    expect(numbers.locator(".exercise-note")).to_contain_text(["Gelesen als", "nicht als Zahl"])
    type_into(fields.nth(2), "10.000")
    fields.nth(2).press("Tab")
    expect(numbers.locator(".exercise-note").last).to_contain_text("Tausender oder")
    fields.nth(2).press("Control+A")
    fields.nth(2).press("Delete")
    expect(page.locator("#aufgabe-3-6 .rung-3")).to_have_attribute("open", "")
    type_into(fields.nth(1), f"{2 * rho * distance:.6f}")
    numbers.get_by_label("Variante").select_option("5")  # last, and the entries go along
    ordering = exercises["3.3"].exercise
    aliases = {name: alias for alias, name in ordering.withheld_names.items()}
    for name in ordering.order:
        words = proof.locator(f'[id="aufgabe-3-3-{aliases[name]}"]')
        words.locator("..").get_by_role("button", name="An den Beweis anfügen").press("Enter")
    expect(page.locator(":is(#aufgabe-3-1, #aufgabe-3-3) .exercise-check")).to_have_count(0)

    proof.get_by_role("button", name="Abgabe ansehen").click()
    states = ["3.1: beantwortet, Variante 5, ein Feld ist leer", "3.3: beantwortet", "3.6: nicht"]
    expect(page.locator(".work-hand-in li")).to_contain_text(states)
    with page.expect_download() as download:
        page.get_by_role("button", name="Als Datei sichern").click()
    download.value.save_as(tmp_path / "in" / "Ada.json")

    page.unroute_all()
    page.reload()  # the solutions are published
    expect(fields.first).to_have_value(f"{distance:.6f}")
    expect(proof.locator(".proof-built > li")).to_have_count(len(ordering.order))

    lines = ["f ist sigma-stark konvex [Beobachtung 13.6]", "<img src=x> d <= \\href{x}{1}"]
    entries = {"answers/3.6": {"format": 1, "steps": lines, "solved": True}}
    other = {"kind": "regularisierung-arbeit", "format": 1, "language": "en", "entries": entries}
    (tmp_path / "in" / "Ben.json").write_text(json.dumps(other), "utf-8")
    (tmp_path / "feedback").mkdir()
    (tmp_path / "feedback" / "Stale.html").touch()
    list(mark(settings, hand_ins(tmp_path / "in"), POINTS, browser, tmp_path))
    assert "\nAda;2;4;0;6;;Ada.html" in (tmp_path / "marks.csv").read_text("utf-8")
    assert sorted(file.stem for file in (tmp_path / "feedback").iterdir()) == ["Ada", "Ben"]

    for name, says in (
        ("feedback/Ada", "Variante 5"),
        ("feedback/Ben", "No answer."),
        ("summary", "50 %"),
    ):
        page.set_content((tmp_path / f"{name}.html").read_text("utf-8"))
        expect(page.locator("main")).to_contain_text(says)
        expect(page.locator("script, img, link, svg a, [data-mml-node=merror]")).to_have_count(0)
        assert "\\(" not in page.inner_text("main")
        widths = page.locator("main use").evaluate_all("all => all.map(it => it.getBBox().width)")
        assert sum(width > 0 for width in widths) > 20
        expect(page.locator("main svg").first).to_have_css("overflow", "visible")  # or ≤ is cut
        page.goto("about:blank")
