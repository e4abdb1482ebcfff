"""Sets the pages' formulas once, in Chromium, so that a page needs no script and no font."""

import json
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from rlmbook import language

from ..site.scripts import WEB, joined
from ..translation import words
from .results import Task

MATHJAX = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax" / "tex-svg-full.js"
SETTINGS = {"svg": {"fontCache": "global"}, "startup": {"typeset": False}}


def with_formulas(browser: Browser, sheet: list[Task], documents: Iterable[str]) -> Iterator[str]:
    """In the reader's language. Typed lines are set by the scripts that set them in the book."""
    found = {task.number: task.answering for task in sheet if task.answering}
    data = {
        "exercises": [
            {"number": number, "kind": each.kind} | each.exercise.page_data(str)
            for number, each in found.items()
        ],
        "kinds": {each.kind: each.exercise.shared_data for each in found.values()},
    }
    embedded = json.dumps(data).replace("<", "\\u003c")  # or a text could end the script
    edition = "" if language.current() == language.ORIGINAL else words.script(language.current())
    html = f"""<!doctype html><meta charset="utf-8">
        <script type="application/json" id="exercises">{embedded}</script>
        <script>{edition} MathJax = {json.dumps(SETTINGS)};</script>
        <script src="{MATHJAX.as_uri()}"></script><body><script src="feedback.js"></script>"""
    with TemporaryDirectory() as folder, browser.new_page() as page:
        Path(folder, "feedback.js").write_text(joined(WEB / "exercises/feedback.js"), "utf-8")
        Path(folder, "index.html").write_text(html, "utf-8")
        page.goto(Path(folder, "index.html").as_uri(), timeout=0)
        page.evaluate("MathJax.startup.promise")
        for document in documents:
            yield page.evaluate("html => withFormulas(html)", document)
