"""A course with an exercise that its lecturer has written in English."""

from dataclasses import replace

from nbformat import v4, writes

from booktools.course import load

TEXT = r"""
:::{admonition} Exercise E.1 (Calculate)
:class: aufgabe
:name: exercise-e-1

A Soft-SVM with $\alpha = PLACEHOLDER$ learns from $m = 1000$ points with $\|\mathbf{x}\| \le 1$.
What is $\delta(m)$?
:::

:::{admonition} Solution
:class: loesung dropdown

We have $\delta(m) = «0.02|delta»$.
:::
"""
DEFINITION = r"""
from rlmbook import exercises as ex


@ex.numbers("E.1", alpha=[0.05, 0.25])
def _(alpha):
    delta = 1 / (alpha * 1000)
    yield ex.Number("delta", r"$\delta(m)$", delta, {r"Note that $\sigma = 2\alpha$.": 2 * delta})
"""


def in_english(folder, placeholder="«0.05|alpha»"):
    text = TEXT.replace("PLACEHOLDER", placeholder)
    cells = [v4.new_markdown_cell(text), v4.new_code_cell(DEFINITION)]
    path = folder / "mine.ipynb"
    path.write_text(writes(v4.new_notebook(cells=cells)), "utf-8")
    course = load()
    return replace(course, own=(path,), notebooks=(*course.notebooks, path))
