"""Answering an exercise on the page."""


def type_into(field, text):
    field.click()
    field.press("ControlOrMeta+a")
    field.page.keyboard.insert_text(text)


def submit(task, *entries):
    for field, text in zip(task.get_by_role("textbox").all(), entries, strict=False):
        type_into(field, text)
    task.get_by_role("button", name="Prüfen").click()
    return task.locator(".exercise-verdict")
