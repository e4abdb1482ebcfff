"""The entry check in Grundlagen, as a student who miscalculates meets it."""

from playwright.sync_api import expect


def test_a_wrong_answer_shows_the_worked_example_in_place(visit):
    page = visit("chapters/grundlagen.html#eingangstest")
    expect(page.locator(".cell_input").filter(visible=True)).to_have_count(0)
    task = page.locator("#aufgabe-a-3")
    task.get_by_role("textbox").click()
    page.keyboard.type("4711\n")
    task.get_by_role("status").get_by_role("link", name="Beispiel A.3").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Wir fassen zwei Skalarprodukte")
