"""A reader's stored work, and the dialog "Meine Arbeit"."""

import json

from ..small_book import CELLS

BOOK = "regularisierung:/html/"
FILL = """for (let size = 2 ** 23, k = 0; size >= 1; k++) {
    try { localStorage[k] = 'x'.repeat(size) } catch { size /= 2 } }"""
# As browsers do when the reader forbids all cookies.
BLOCK = """for (const name of ['localStorage', 'sessionStorage']) {
    const get = () => { throw new DOMException('', 'SecurityError') };
    Object.defineProperty(window, name, {get, configurable: true}) }"""


def store(page, entries):
    texts = {BOOK + name: json.dumps(entry) for name, entry in entries.items()}
    page.evaluate("texts => void Object.assign(localStorage, texts)", texts)


def stored(page, name, book=BOOK):
    return json.loads(page.evaluate("key => localStorage[key] ?? 'null'", book + name))


def edit(name, source, **more):
    return {"id": name, "original": CELLS[name][0], "source": source} | more


def edits(*each):
    return {"format": 1, "edits": [*each]}


def work_file(entries, **more):
    return json.dumps({"kind": "regularisierung-arbeit", "format": 1, "entries": entries} | more)


def save_work(reader):
    reader.press("Meine Arbeit")
    with reader.page.expect_download() as download:
        reader.press("Als Datei sichern")
    return download.value.path().read_text("utf-8")
