"""A proof that was begun in German goes on in English."""

from playwright.sync_api import expect

from .forms import type_into

CHAPTER = "chapters/03_stabilitaet.html"
# What the German page stores once Python has judged the first line.
JUDGED = """() => {
    const key = Object.keys(localStorage).find((each) => each.endsWith("answers/3.6"));
    const replies = [{ state: "follows", text: "Schreibe dazu", summary: "Bis hierher" }];
    const steps = ["f und f^i sind sigma-stark konvex [Beobachtung 13.6]"];
    localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), steps, replies });
}"""


def test_lines_and_gaps_go_on_in_english_and_german_verdicts_do_not(visit, bases):
    page = visit(CHAPTER, "http", formulas=False)
    gaps, sheet = page.locator("#aufgabe-3-6 .rung-2"), page.locator("#aufgabe-3-6 .rung-3")
    gaps.locator("summary").click()
    gaps.get_by_label("Lücke in Zeile 1").select_option("Beobachtung 13.6")
    page.evaluate(JUDGED)
    page.reload()
    expect(sheet).to_contain_text("Schreibe dazu")

    page.goto(f"{bases['http']}en/{CHAPTER}")
    expect(gaps.get_by_label("Gap in line 1")).to_have_value("Observation 13.6")
    expect(sheet.locator(".written-state")).to_have_text(["1. unchecked"])
    assert "Schreibe" not in sheet.text_content() and "Bis hierher" not in sheet.text_content()
    type_into(sheet.get_by_role("textbox"), "By Lemma 13.5, f(w^i) - f(w*) >= 0.5 sigma d^2.")
    page.keyboard.press("Enter")
    expect(sheet.locator(".written-state")).to_have_text(["1. follows", "2. follows"])
    expect(sheet.locator(".exercise-verdict")).to_contain_text("You have 2 of 10 marks.")
