"""What readers get of each page, as a Markdown renderer without MyST shows it."""

import re
from functools import cache

import nbformat
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from booktools import course, notebooks
from booktools.sources.boxes import parse, walk
from booktools.sources.portable import portable, reader_pages
from booktools.sources.published import loads, tags
from booktools.translation.pages import read

PAGES = reader_pages(course.load())
every_page = pytest.mark.parametrize("stem", PAGES)
rendered = MarkdownIt().enable("table").use(dollarmath_plugin).render  # VS Code's parser, ported


@cache
def texts(stem, alone=False):
    cells = portable(PAGES[stem], beside=() if alone else PAGES).cells
    return [cell.source for cell in cells if cell.cell_type == "markdown"]


@every_page
def test_is_valid_and_shows_no_markup_raw(stem):
    nbformat.validate(notebook := portable(PAGES[stem]))
    assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
    for html in map(rendered, texts(stem)):
        assert "language-{" not in html
        prose = re.sub(r'(?s)<code.*?</code>|<(\w+) class="math.*?</\1>', "", html)
        assert re.findall(r":::|\$|\*\*|\)=|\{\w+\}|\]\(", prose) == [], html


@every_page
def test_links_lead_to_what_comes_along(stem):
    for alone in True, False:
        html = rendered("\n\n".join(texts(stem, alone)))
        for file, anchor in re.findall(r'(?:href|src)="(?!https?:|mailto:)([^#"]*)#?(.*?)"', html):
            assert not (alone and file)
            target = "".join(texts(file.removesuffix(".ipynb") or stem))
            assert not anchor or f'id="{anchor}"' in target


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_nothing_is_lost_and_nothing_given_away(path):
    source = loads(read(path)).cells
    code = [cell for cell in portable(PAGES[path.stem]).cells if cell.cell_type == "code"]
    code = [c for c in code if "exercise" not in tags(c) and not c.id.startswith("answer-")]
    secret = {"pin", "solution", "exercise"}
    shown = [c for c in source if c.cell_type == "code" and not secret & {*tags(c)}]
    assert [(c.source, c.outputs) for c in code] == [(c.source, []) for c in shown]

    boxes = list(walk(block for cell in source for block in parse(cell.source)))
    of_legends = re.compile("<summary>(Bausteine|Zwischenergebnisse|Stufe [12]:)")
    folded = [t for t in texts(path.stem) if "<details" in t and not of_legends.search(t)]
    assert len(folded) == sum(box.folded for box in boxes)
    for text in folded:  # a double click shows the whole cell
        assert text.startswith("<details") and text.endswith("</details>")
    for cell in (cell for cell in source if "solution" in tags(cell)):
        assert any(cell.source in text for text in folded)
    answers = [text for text in folded if re.search(r"\*\*(Richtig|Falsch)\.", text)]
    assert len({text.partition("\n")[0] for text in answers}) <= 1  # they all look alike
