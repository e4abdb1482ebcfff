"""Chapter 3's exercises, answered wrongly and rightly."""

import pytest
from playwright.sync_api import expect

from .forms import submit
from .layout import TOO_WIDE

CHAPTER = "chapters/03_stabilitaet.html"
PROOF = "convex lemma_i lemma added swapped at_new at_old distance claim"


@pytest.mark.parametrize("width", [1280, 375])
def test_numbers_and_an_ordered_proof_from_disk_and_after_a_reload(visit, width):
    page = visit(CHAPTER, width=width, formulas=width < 400)
    numbers, proof = page.locator("#aufgabe-3-1"), page.locator("#aufgabe-3-6 .rung-1")
    expect(submit(numbers, "0,08", "2/25", "8.000")).to_contain_text("1 von 3")
    notes = numbers.locator(".exercise-note")
    expect(notes).to_contain_text(["Noch nicht richtig. Für", "Richtig.", "Tausender"])
    numbers.get_by_text("Zwischenergebnisse prüfen", exact=True).click()
    submit(numbers, "0,08", "2/25", "8.000", "2", "0,05", "rho^2/(alpha m)")
    steps = numbers.locator(".exercise-steps .exercise-note")
    expect(steps).to_contain_text(["Richtig.", "Noch nicht richtig. Für", "Richtig."])
    expect(submit(numbers, "4e-2", "0.08", "ab 8000")).to_contain_text("Alle Antworten stimmen")
    expect(numbers.locator(".exercise-verdict")).to_have_attribute("role", "status")

    task = numbers.locator("> p", has_text="Soft-SVM")
    printed = task.text_content()
    numbers.get_by_role("button", name="Neue Zahlen").click()
    expect(numbers.locator(".exercise-variant")).to_be_visible()
    expect(task).to_be_hidden()
    expect(numbers.locator(".exercise-variant")).to_contain_text("Soft-SVM")
    expect(numbers.locator(".exercise-variant")).not_to_have_text(printed)
    expect(submit(numbers, "0,04", "0,08", "8000")).to_contain_text("von 3 Antworten")
    expect(numbers).not_to_contain_text("nicht gelöst")
    expect(numbers.get_by_label("Variante")).to_have_value("1")
    numbers.get_by_label("Variante").select_option("0")

    def line(name):
        return proof.locator("li", has=page.locator(f"#aufgabe-3-6-{name}"))

    built = proof.locator(".proof-built > li")
    proof.locator("summary").click()
    line("convex").locator(".exercise-text").dblclick()
    line("weight").get_by_role("button", name="An den Beweis anfügen").dblclick()
    expect(built).to_have_count(2)
    expect(submit(proof)).to_contain_text("Zeile 2 stimmt nicht. Auch")
    proof.get_by_role("button", name="Von vorn").click()
    for name in PROOF.split():
        line(name).get_by_role("button", name="An den Beweis anfügen").press("Enter")
    line("added").get_by_role("button", name="Nach oben").click()
    expect(submit(proof)).to_contain_text("Zeile 3 folgt nicht")
    line("added").get_by_role("button", name="Nach unten").click()
    expect(submit(proof)).to_contain_text("Richtig. Für den Lernweg genügt")
    if width < 400:
        assert page.evaluate(TOO_WIDE, "html, .exercise-form, .proof-built > li") == []

    page.reload()
    expect(numbers.get_by_role("textbox").first).to_have_value("4e-2")
    expect(numbers.locator(".exercise-verdict")).to_contain_text("Alle Antworten stimmen")
    proof.get_by_text("Stufe 1: Zeilen ordnen ✓ erreicht").click()
    expect(proof.locator(".exercise-verdict")).to_contain_text("Richtig.")
    expect(page.locator("#aufgabe-3-6 .badge-of-task")).to_contain_text("Stufe 1 von 3")
    proof.get_by_role("button", name="Alten Beweis zurückholen").click()
    expect(built).to_have_count(2)


def test_a_proof_is_written_mended_and_kept_on_a_phone(visit):
    page = visit(f"{CHAPTER}#aufgabe-3-6", "http", width=375)
    task = page.locator("#aufgabe-3-6")
    sheet = task.locator(".rung-3")
    field, states = sheet.get_by_role("textbox"), sheet.locator(".written-state")
    verdict = sheet.locator(".exercise-verdict")

    def write(*lines):
        for line in lines:
            page.keyboard.insert_text(line)
            page.keyboard.press("Enter")

    def press(*names):
        for name in names:
            sheet.get_by_role("button", name=name, exact=True).click()

    expect(task.locator(".rung-1")).to_have_attribute("open", "")
    sheet.locator("summary").click()
    expect(task.locator(".rung-1 form")).to_be_hidden()
    press("f(wⁱ)", "-", "f(w*)", "≥", "σ", "/", "2", "d", "²", "[Lemma 13.5]")
    expect(field).to_have_value("f(wⁱ) - f(w*) ≥ σ/2 d² [Lemma 13.5]")
    expect(sheet.locator(".written-preview mjx-mfrac")).to_have_count(1)
    press("Zeile prüfen")
    write(  # while Python starts
        "f^i(w*) - f^i(w^i) >= sigma/2 d^2 [Lemma 13.5]",
        "m sigma d^2 <= l(wi, zi) - l(w*, zi) + m (l(w*, z') - l(wi, z')) [Definition]",
        "<img src=x> d <= 2 rho / m sigma",
    )
    expect(states).to_have_text(["1. zu früh", "2. zu früh", "3. stimmt nicht", "4. nicht lesbar"])
    expect(sheet).to_contain_text("Anmerkung E2")
    expect(sheet.locator("mark")).to_have_count(1)
    press("Beispiel als Bild zeigen")
    expect(sheet.locator("img")).to_have_count(2)
    assert page.evaluate(TOO_WIDE, "html, .exercise-form, .written-lines > li") == []

    press("Zeile 4 löschen", "Vor Zeile 1 eine Zeile einfügen")
    write("f und f^i sind sigma-stark konvex [Beobachtung 13.6]")
    press("Zeile 4 ändern")
    page.keyboard.press("ControlOrMeta+a")
    write("m sigma d^2 <= l(wi, zi) - l(w*, zi) + l(w*, z') - l(wi, z') [Definition]")
    expect(verdict).to_contain_text("6 von 10 Punkten")
    press("Tipp zum nächsten Schritt", "Tipp als Formel")
    expect(sheet.locator(".written-hint")).to_contain_text("Schätze beide")
    expect(sheet.locator(".written-hint mjx-menclose")).to_have_count(1)
    write("sigma d^2 <= 2 rho d / m")
    expect(states.last).to_have_text("5. passender Grund fehlt")
    expect(field).to_have_value("sigma d^2 <= 2 rho d / m")  # back in the editor
    press("[Lipschitz]", "Zeile prüfen")
    write("d <= 2 rho/(m sigma)")
    expect(sheet).to_contain_text("nur für")
    page.keyboard.insert_text("l(wi, zi) - l(w*, zi) <= rho d")
    expect(verdict).to_contain_text("9 von 10 Punkten")

    page.reload()
    expect(states).to_have_text([f"{k}. folgt" for k in range(1, 7)])
    press("Von vorn", "Gelöschtes zurückholen")
    page.keyboard.press("End")
    write(" <= 2 rho^2/(m sigma) [Lipschitz]")
    expect(verdict).to_contain_text("Richtig: Dein Beweis ist vollständig.")
    expect(verdict).to_be_in_viewport()
    expect(task.locator(".badge-of-task")).to_contain_text("selbst bewiesen")

    gaps = task.locator(".rung-2")
    gaps.locator("summary").click()
    for place, reason in (1, "Beobachtung 13.6"), (7, "Lipschitz"):
        gaps.get_by_label(f"Lücke in Zeile {place}").select_option(reason)
    filling = "f^i(w*) - f^i(wi)", "l(w*, z') - l(wi, z')", "2 d rho/m", "2 rho/(m sigma)"
    expect(submit(gaps, "0", *filling)).to_contain_text("Zeile 2 ist noch nicht")
    expect(submit(gaps, "sigma d^2/2")).to_contain_text("Richtig.")
    expect(task.locator(".badge-of-task")).to_contain_text("selbst bewiesen")

    repair = page.locator("#aufgabe-3-8")
    repair.get_by_role("combobox").select_option("4")
    expect(submit(repair)).to_contain_text("beginnt nicht in Zeile 4")
    repair.get_by_role("combobox").select_option("5")
    expect(submit(repair, "l(w*, z') - l(wi, z') <= rho d [Lipschitz]")).to_contain_text("Richtig")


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
    solved = page.locator(".badge-of-task", has_text="geschafft")
    expect(solved).to_have_count(2)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Seite zurücksetzen").click()
    expect(solved).to_have_count(0)
