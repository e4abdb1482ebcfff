"""Where the reader stands: on a first visit, a second one, and a later day."""

import json
import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from .accessibility import violations

LERNWEG = "chapters/lernweg.html"
NOW = datetime(2030, 5, 20, 9)
KEY = "regularisierung:/html/answers/"
STORED = """key => Object.fromEntries(Object.entries(localStorage)
    .filter(([name]) => name.startsWith(key))
    .map(([name, value]) => [name.slice(key.length), JSON.parse(value)]))"""
ENTRY_CHECK = [f"A.{k}" for k in range(1, 7)]
EVENING = [*ENTRY_CHECK, "0.2", "1.1", "3.1", "frage-1.1", "frage-2.1", "frage-3.3", "frage-4.1"]


def ago(days):
    """On that evening, so that yesterday is less than 24 hours ago."""
    return (NOW - timedelta(days=days, hours=-12 if days else 1)).timestamp() * 1000


def solved(names, days=0, **entries):
    return {name: {"solved": True, "saved": ago(days)} | entries for name in names}


def come_back_with(page, answers):
    entries = {KEY + name: json.dumps({"format": 1} | state) for name, state in answers.items()}
    page.clock.set_fixed_time(NOW)
    page.evaluate("all => { localStorage.clear(); Object.assign(localStorage, all) }", entries)
    page.reload()


def test_the_signposts_lead_from_the_front_page_to_a_question_and_the_next_visit_goes_on(visit):
    page = visit("index.html", "http", formulas=False, reduced_motion="reduce")
    page.get_by_role("link", name="Beginne mit dem Lernweg").click()
    expect(page.locator(".standing")).to_contain_text("Zuerst: Schritt 1, Eingangstest")
    page.get_by_role("link", name="Konvex ist nicht genug").click()
    page.get_by_text("Bearbeite jetzt").get_by_role("link", name="Frage 2.1").click()
    question = page.locator("#frage-2-1")
    expect(question).to_be_in_viewport()
    expect(page.locator("#aufgabe-2-5 .badge-of-task")).to_have_text("weitere Übung")
    assert page.evaluate(STORED, KEY) == {}

    question.locator(".falsch summary").first.click()
    expect(question.locator(".badge-of-task")).to_have_text("begonnen")
    question.locator(".richtig summary").press("Enter")
    expect(page.locator("#frage-2-1 + .signpost")).to_contain_text("Schritt 6: Wachstum")
    page.reload()
    expect(question.locator("details[open]")).to_have_count(2)
    assert page.evaluate(STORED, KEY)["frage-2.1"]["summary"] == ["Gewählt: A, dann B"]
    question.get_by_role("button", name="Neu beantworten").click()
    expect(question.locator("details[open]")).to_have_count(0)
    expect(page.get_by_role("img", name="Frage 2.1: geschafft")).to_be_visible()

    page.goto(page.url.partition("chapters")[0] + "index.html")
    expect(page.locator(".standing")).to_contain_text("1 von 12 Schritten")
    page.get_by_role("link", name="Weitermachen").click()  # past the steps that were skipped
    expect(page.get_by_role("heading", name="Wachstum um das Minimum")).to_be_in_viewport()


def test_only_rung_three_proves_and_the_page_says_when_all_is_there(visit):
    page = visit(LERNWEG, "http", formulas=False)
    advice, proof = page.locator(".standing"), page.locator(".skills tr", has_text="Satz 13.8")
    ordered = solved(["2.7", "2.8", "3.6"])  # as stored before there were rungs
    come_back_with(page, solved(EVENING) | ordered)
    expect(proof.locator("td").last).to_contain_text("Stufe 1 von 3")
    expect(advice).to_contain_text("10 von 12 Schritten")
    expect(page.get_by_role("link", name="Weitermachen")).to_have_attribute(
        "href", re.compile("#aufgabe-2-7$")
    )
    assert violations(page, ".bd-article") == []

    evening = solved(EVENING) | solved(["2.7", "2.8", "3.6"], rung=3)
    come_back_with(page, evening)
    expect(advice).to_contain_text("Als Nächstes: Definition 13.1 (Austauschstabilität) nennen")

    stated = solved([f"W.{k}" for k in range(1, 9)], passed=ago(0))
    rest = stated | solved(["2.1", "3.2"]) | solved(["2.9", "2.10"], rung=3)
    come_back_with(page, evening | rest | {"punkte-1.6": {"points": 5}})
    expect(advice).to_contain_text("Als Nächstes: Beispiel 13.2 (Drei Loss-Funktionen) beweisen")
    come_back_with(page, evening | rest | {"punkte-1.6": {"points": 6}})
    expect(page.locator(".skills")).to_contain_text("selbst bewertet: 6 von 6")
    expect(advice).to_contain_text("Du bist bereit")
    expect(advice.get_by_role("link", name="Zur Probeklausur")).to_be_visible()

    come_back_with(page, {"3.6": {"rung": "<b>", "saved": []}, "punkte-K.1": {"points": None}})
    expect(proof.locator("td").last).to_contain_text("begonnen")


def test_recall_follows_the_schedule_and_opens_an_empty_form(visit):
    page = visit(LERNWEG, "http", formulas=False)
    due = page.locator(".recall a")
    come_back_with(page, solved(["0.2"], missed=ago(0), passed=ago(0)))
    expect(due).to_have_count(0)
    come_back_with(page, solved(["0.2"], 1, missed=ago(1), passed=ago(1)))
    expect(due).to_have_text(
        ["Definition 13.1 (Austauschstabilität) nennen", "Aufgabe 0.2 neu rechnen"]
    )

    known = solved(["W.1"], 6, passed=ago(6)) | solved(["W.3"], 7, passed=ago(7))
    mended = solved(["0.2"], 6, missed=ago(7), passed=ago(6))
    come_back_with(page, known | mended | solved(["W.4"], 1, missed=ago(1), passed=ago(1)))
    expect(due).to_have_text(
        ["Definition 13.3 (Starke Konvexität) nennen", "Beispiel 13.4 (Die quadrierte Norm) nennen"]
    )

    due.last.click()
    field = page.locator("#aufgabe-w-4").get_by_role("textbox")
    field.press_sequentially("2 alpha")
    field.press("Enter")
    page.locator(".recalling").get_by_role(
        "link", name="Definition 13.3 (Starke Konvexität) nennen"
    ).click()
    page.get_by_role("link", name="Zurück zum Lernweg").click()
    expect(page.locator(".recall li:has(.done)")).to_contain_text(["Beispiel 13.4"])
    due.last.click()
    expect(field).to_have_value("")


def test_one_right_number_does_not_solve_k2_and_the_result_leads_to_the_weak_parts(visit):
    page = visit("chapters/probeklausur.html", "http", formulas=False)
    come_back_with(page, solved(["K.2"]))
    state, result = (
        page.locator("#aufgabe-k-2 .badge-of-task"),
        page.locator("#auswertung .standing"),
    )
    expect(state).to_have_text("teils geprüft, noch nicht bewertet")
    expect(result).to_be_hidden()

    solution = page.locator("#aufgabe-k-2 ~ .loesung").first
    solution.locator("summary").click()
    boxes = solution.get_by_role("checkbox")
    for box in boxes.all():
        box.click()
    expect(state).to_have_text("✓ selbst bewertet: 16 von 16 Punkten")
    boxes.last.press("Space")
    solution.get_by_role("checkbox", name="Schritt d1").click()
    page.reload()
    expect(state).to_have_text("selbst bewertet: 14 von 16 Punkten")
    expect(result).to_contain_text("Nur die Vorlesung: 14 von 60 Punkten")
    expect(page.locator("tr.weak", has_text="K.2")).to_have_text([re.compile(r"\(d\)\s*1 von 3")])
    expect(result).to_contain_text("Noch nichts abgehakt hast du in K.1, K.3, K.4.")
    expect(result.get_by_role("link").first).to_have_text("Beweis des Hauptsatzes")  # ten points
    assert violations(page, "#auswertung") == []

    page.locator("#aufgabe-k-2").get_by_role("button", name="Neue Zahlen").click()
    solution.locator("summary").click()
    expect(solution.locator(".exercise-variant input:not(:checked)")).to_have_count(2)
    solution.locator(".exercise-variant").get_by_role("checkbox", name="Schritt d1").click()
    expect(solution.get_by_role("status")).to_have_text("Selbst bewertet: 15 von 16 Punkten.")


def test_a_task_that_nothing_can_check_is_ticked_by_hand_and_kept_in_meine_arbeit(visit):
    def as_if_withheld(route):
        html = route.fetch().text().replace('"byHand":false', '"byHand":true')
        route.fulfill(body=html, content_type="text/html")

    page = visit("index.html", "http", formulas=False)
    page.route("**/00_einleitung.html", as_if_withheld)
    page.get_by_role("link", name="Einleitung").first.click()
    tick = page.locator("#aufgabe-0-2").get_by_label("Ich habe die Aufgabe gelöst.")
    tick.press("Space")
    expect(page.locator("#aufgabe-0-2 .badge-of-task")).to_have_text("✓ selbst abgehakt")
    expect(page.locator(".bd-links")).to_contain_text("1 von 12 Schritten")
    page.locator("#frage-0-1 .richtig summary").click()
    page.get_by_role("button", name="Meine Arbeit").click()
    with page.expect_download() as saved:
        page.get_by_role("dialog").get_by_role("button", name="sichern").click()
    entries = json.loads(saved.value.path().read_text("utf-8"))["entries"]
    assert entries.keys() == {"answers/punkte-0.2", "answers/frage-0.1"}
    page.keyboard.press("Escape")
    tick.click()
    expect(page.locator(".bd-links")).to_contain_text("0 von 12 Schritten")
