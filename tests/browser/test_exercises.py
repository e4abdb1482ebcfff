"""Chapter 3's exercises, answered wrongly and rightly."""

import pytest
from playwright.sync_api import expect

from .forms import submit
from .layout import TOO_WIDE

CHAPTER = "chapters/03_stabilitaet.html"
PROOF = "swapped convex lemma_i lemma added at_new at_old distance claim"


@pytest.mark.parametrize("width", [1280, 375])
def test_numbers_and_a_proof_from_disk_and_after_a_reload(visit, width):
    page = visit(CHAPTER, width=width, formulas=width < 400)
    numbers, proof = page.locator("#aufgabe-3-1"), page.locator("#aufgabe-3-6")
    expect(submit(numbers, "0,08", "2/25", "8.000")).to_contain_text("1 von 3")
    notes = numbers.locator(".exercise-note")
    expect(notes).to_contain_text(["Noch nicht richtig. Für", "Richtig.", "Tausender"])
    expect(submit(numbers, "4e-2", "0.08", "8000")).to_contain_text("Alle Antworten stimmen")
    expect(numbers.locator(".exercise-verdict")).to_have_attribute("role", "status")

    task = numbers.locator("> p", has_text="Soft-SVM")
    printed = task.text_content()
    numbers.get_by_role("button", name="Neue Zahlen").click()
    expect(numbers.locator(".exercise-variant")).to_be_visible()
    expect(task).to_be_hidden()
    expect(numbers.locator(".exercise-variant")).to_contain_text("Soft-SVM")
    expect(numbers.locator(".exercise-variant")).not_to_have_text(printed)
    expect(submit(numbers, "0,04", "0,08", "8000")).to_contain_text("Noch nicht gelöst")
    numbers.get_by_role("button", name="Gedruckte Zahlen").click()

    def line(name):
        return proof.locator("li", has=page.locator(f"#aufgabe-3-6-{name}"))

    proof.locator("summary").click()
    for name in "convex", "weight":
        line(name).locator(".exercise-text").click()
    expect(submit(proof)).to_contain_text("Zeile 2 stimmt nicht. Auch")
    proof.get_by_role("button", name="Von vorn").click()
    for name in PROOF.split():
        line(name).get_by_role("button", name="An den Beweis anfügen").press("Enter")
    line("added").get_by_role("button", name="Nach oben").click()
    expect(submit(proof)).to_contain_text("Zeile 4 folgt nicht")
    line("added").get_by_role("button", name="Nach unten").click()
    expect(submit(proof)).to_have_text("Richtig.")
    if width < 400:
        assert page.evaluate(TOO_WIDE, "html, .exercise-form, .proof-built > li") == []

    page.reload()
    expect(numbers.get_by_role("textbox").first).to_have_value("4e-2")
    expect(numbers.locator(".exercise-verdict")).to_contain_text("Alle Antworten stimmen")
    expect(proof.locator(".exercise-verdict")).to_have_text("Richtig.")
    expect(page.locator(".exercise-progress")).to_contain_text("2 von 6")


def test_a_counterexample_and_a_program_are_judged_and_stay_solved(visit):
    page = visit(CHAPTER, "http", formulas=False)
    task, cell = page.locator("#aufgabe-3-4"), page.locator(".code-aufgabe-3-5")
    expect(submit(task)).to_contain_text("Noch kein Gegenbeispiel")
    expect(submit(task, "0,1; +1", "1", "0,1; -1")).to_contain_text("Zu knapp")
    expect(submit(task, "0,1; +1", "2")).to_contain_text("verletzen eine Voraussetzung")
    expect(submit(task, "0,2; -1", "1", "3; 1")).to_contain_text("Das ist ein Gegenbeispiel")
    expect(task.locator(".exercise-picture img")).to_have_count(2)

    cell.locator(".cell_input pre").click()
    cell.get_by_role("textbox").press("ControlOrMeta+a")
    page.keyboard.insert_text(
        "def difference(learner, X, y, i, x_new, y_new):\n"
        "    new = [x_new] * len(y), [y_new] * len(y)\n"
        "    return rlm.replace_one(learner, X, y, *new).differences[i]\n"
        'check("3.5", difference)'
    )
    page.keyboard.press("Shift+Enter")
    expect(cell.locator(".cell_output")).to_have_text("Richtig.")

    page.reload()
    expect(task.locator(".exercise-verdict")).to_contain_text("Das ist ein Gegenbeispiel")
    expect(cell.locator(".cell_output")).to_have_text("Richtig.")
    expect(cell.locator(".live-note")).to_be_hidden()
    expect(page.locator(".exercise-progress")).to_contain_text("2 von 6")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Seite zurücksetzen").click()
    expect(page.locator(".exercise-progress")).to_contain_text("0 von 6")
