"""What a reader does on the small book's page, with real clicks and keys."""

import json
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

from ..small_book import CELLS


class Reader:
    def __init__(self, page):
        self.page = page
        self.status = page.locator(".live-status")

    def cell(self, name):
        return self.page.locator(f".live-cell-{list(CELLS).index(name)}")

    def editor(self, name):
        return self.cell(name).get_by_role("textbox")

    def output(self, name, kind=None):
        return self.cell(name).locator(f"[data-kind={kind}]" if kind else ".cell_output")

    def press(self, label, within=None):
        (within or self.page).get_by_role("button", name=label, exact=True).click()

    def edit(self, name, source):
        if self.cell(name).locator(".cell_input pre").count():
            self.cell(name).locator(".cell_input pre").click()
        self.editor(name).press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        expect(self.editor(name)).to_have_text(source.replace("\n", ""))

    def start(self, name, source=None):
        if source is None:
            return self.press("Ausführen", self.cell(name))
        self.edit(name, source)
        self.page.keyboard.press("Shift+Enter")

    def wait(self):
        self.page.wait_for_function("!document.querySelector('[data-state=running]')")

    def run(self, name, source=None):
        self.start(name, source)
        self.wait()
        return self.output(name)

    def download(self, top_bar=False):
        with self.page.expect_download() as download:
            if top_bar:
                self.page.locator(".dropdown-download-buttons").hover()
                self.page.locator(".dropdown-download-buttons a", has_text=".ipynb").click()
            else:
                self.press("Notebook herunterladen")
        notebook = json.loads(download.value.path().read_bytes())
        nbformat.validate(notebook)
        return {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}


@contextmanager
def reading(browser, address):
    """A reader with a browser of their own, who agrees to every question. A script error fails."""
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        yield Reader(page)
        assert errors == []
