"""A Sphinx extension that hands web/exercises what a page's exercises ask and accept."""

import json
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from rlmbook.exercises import proofs, quantities
from rlmbook.exercises.counterexamples import Counterexample
from rlmbook.exercises.quantities import Choice, Count, Numbers, Quantity

from .. import course
from ..sources.answering import Answering, answering
from ..sources.boxes import unparse
from ..sources.markup import glued, markdown

Html = Callable[[str], Any]
Data = dict[str, Any]


def rendered(text: str) -> str:
    """Markdown of the book as HTML, without the tags of a single paragraph."""
    html = markdown.render(re.sub(r"(\]\([\w/.]+)\.(?:ipynb|md)(?=[#)])", r"\1.html", text))
    html = glued(html.strip()).replace('<span class="math inline">', '<span class="math glued">')
    html = re.sub(r'<a href="(?!https?:)', '<a class="reference internal" href="', html)
    return html[3:-4] if re.fullmatch(r"<p>((?!<p>).)*</p>", html, re.S) else html


def quantity_data(quantity: Quantity, html: Html) -> Data:
    def bounds(value: float) -> list[float | str]:
        assert not isinstance(quantity, Choice)
        if math.isinf(value):  # JSON has no such number
            return ["Infinity" if value > 0 else "-Infinity", 0]
        return [value, quantity.tolerance_at(value)]

    data: Data = {"name": quantity.name, "label": html(quantity.label)}
    if isinstance(quantity, Choice):
        hints = [html(quantity.mistakes.get(option, "")) for option in quantity.options]
        return data | {"options": quantity.options, "hints": hints, "value": quantity.value}
    known = quantity.mistakes.items()
    mistakes = [[*bounds(wrong), html(hint)] for hint, wrong in known if not math.isnan(wrong)]
    count = isinstance(quantity, Count)
    return data | {"count": count, "right": bounds(quantity.value), "mistakes": mistakes}


def exercise_data(each: Answering, html: Html) -> Data:
    exercise = each.exercise
    data: Data = {"number": each.definition.number, "kind": each.kind}
    data["anchor"] = each.variants[0].task.name
    if isinstance(exercise, Numbers):
        data["sets"] = [
            {
                "given": repr(list(numbers.given.values())),
                "boxes": {
                    box.kind: html(unparse(box.body))
                    for box, printed in zip(variant.boxes, each.variants[0].boxes, strict=True)
                    if box != printed
                },
                "quantities": [quantity_data(quantity, html) for quantity in variant.quantities],
            }
            for numbers, variant in zip(exercise.sets, each.variants, strict=True)
        ]
    elif isinstance(exercise, proofs.Proof):
        data["claim"] = exercise.order[-1]
        data["lines"] = [
            {"name": name, "text": html(line.text), "why": html(line.why)}
            | ({"after": line.after, "aside": html(line.aside)} if name in exercise.order else {})  # type: ignore[union-attr]
            for name, line in exercise.lines.items()
        ]
    elif isinstance(exercise, Counterexample):
        data["definition"] = each.definition.sealed()
        data["fields"] = [
            {"name": name, "label": html(field.label), "start": field.start, "help": field.help}
            | {"kind": type(field).__name__}
            for name, field in exercise.fields.items()
        ]
    return data


def collect(app: Sphinx, doctree: nodes.document) -> None:
    path = Path(app.env.doc2path(app.env.docname))
    if path.suffix != ".ipynb" or not (found := answering(path, course.load().withheld)):
        return
    texts: dict[str, int] = {"": 0}  # each once, since the sets share most

    def html(text: str) -> int:
        return texts.setdefault(text, len(texts))

    exercises = [exercise_data(each, html) for each in found.values()]
    doctree["exercises"] = {
        "exercises": exercises,
        "texts": [rendered(course.unlinked(text, app.env.found_docs)) for text in texts],
        "messages": {"numbers": quantities.MESSAGES, "proof": proofs.MESSAGES},
    }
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
