"""A Sphinx extension that hands web/exercises what a page's exercises ask and accept."""

import json
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from rlmbook.exercises.kind import Data, Html, translated

from .. import course
from ..sources.answering import Answering, answering
from ..sources.boxes import unparse
from ..sources.markup import glued, markdown


def rendered(text: str) -> str:
    """Markdown of the book as HTML, without the tags of a single paragraph."""
    html = markdown.render(re.sub(r"(\]\([\w/.]+)\.(?:ipynb|md)(?=[#)])", r"\1.html", text))
    html = glued(html.strip()).replace('<span class="math inline">', '<span class="math glued">')
    html = re.sub(r'<a href="(?!https?:)', '<a class="reference internal" href="', html)
    return html[3:-4] if re.fullmatch(r"<p>((?!<p>).)*</p>", html, re.S) else html


def exercise_data(each: Answering, html: Html) -> Data:
    printed = each.variants[0]
    data: Data = {"number": each.definition.number, "kind": each.kind, "anchor": printed.task.name}
    data["variants"] = [  # the boxes that differ from the printed ones
        {box.kind: html(unparse(box.body)) for box in variant.boxes if box not in printed.boxes}
        for variant in each.variants
    ]
    return data | {"withheld": each.is_withheld} | each.form_data(html)


def shared_data(each: Answering) -> Data:
    data = each.exercise.shared_data
    return data | {"messages": translated(data.get("messages", {}))}


def page_data(found: dict[str, Answering], settings: course.Course) -> Data:
    texts: dict[str, int] = {"": 0}  # each once, since the sets share most

    def html(text: str) -> int:
        return texts.setdefault(text, len(texts))

    exercises = [exercise_data(each, html) for each in found.values()]
    return {
        "exercises": exercises,
        "kinds": {each.kind: shared_data(each) for each in found.values()},
        "texts": [rendered(settings.unlinked(text)) for text in texts],
    }


def collect(app: Sphinx, doctree: nodes.document) -> None:
    path = Path(app.env.doc2path(app.env.docname))
    settings = course.load()
    found = answering(path, settings.withheld) if path.suffix == ".ipynb" else {}
    if not found:
        return
    doctree["exercises"] = page_data(found, settings)
    for cell in doctree.findall(nodes.container):
        for number in re.findall(r'\bcheck\("(.+?)"', cell.astext()):
            if cell.get("nb_element") == "cell_code" and number in found:
                cell["classes"] += ["exercise-code", f"code-{found[number].variants[0].task.name}"]


def add_data(app: Sphinx, name: str, template: str, context: Any, doctree: Any) -> None:
    if doctree and doctree.get("exercises"):
        data = json.dumps(doctree["exercises"], ensure_ascii=False, separators=(",", ":"))
        body = data.replace("<", "\\u003c")  # or a text could end the script
        app.add_js_file(None, body=body, type="application/json", id="exercises")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", collect)
    app.connect("html-page-context", add_data)
    return {"parallel_read_safe": True}
