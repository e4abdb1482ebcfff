"""What the build makes of formulas and of link targets, without a build."""

import json
import re

import pytest
from nbformat import v4

from booktools.site.cells import live_cells
from booktools.site.formulas import displayed, pieces
from booktools.site.previews import with_previews


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("\na\n= b\n\n+ c\n", ["a", "= b", "+ c"]),
        ("\\bigl(a\n{} + b\\bigr)", ["\\bigl(a", "{} + b\\bigr)"]),
        ("\\{a\n\\leftarrow b\\}\n= c", ["\\{a", "\\leftarrow b\\}", "= c"]),
        ("\\frac{a\n+ b}\n{c}\n= \\sum\n_j d", ["\\frac{a\n+ b}\n{c}", "= \\sum\n_j d"]),
        ("\\left(a\n+ b\\right)\n= c", ["\\left(a\n+ b\\right)", "= c"]),
        ("\\begin{aligned}\na &= b \\\\\n&= c\n\\end{aligned}", None),
        ("a \\\\\nb", None),
        ("a\n= b \\tag{1}", None),
    ],
)
def test_a_formula_is_cut_only_where_each_piece_is_a_formula(tex, expected):
    assert pieces(tex) == (expected or [tex])


def test_a_formula_stays_text():
    assert displayed("a <b") == r"\[a &lt;b\]" and "<b" not in displayed("a\n<b")


TARGETS = """<div class="admonition satz" id="satz"><p id="stelle-1">Aussage &lt;/script&gt;</p>
    <details class="admonition loesung">geheim</details></div>
    <div class="admonition loesung" id="loesung">geheim</div><p id="g-loss">Begriff</p>
    <table><tr><td><p><span id="n-rho">ρ</span></p></td><td><p>Steigung</p></td><td>rho</td></tr>
    </table><a href="#satz"></a>"""
LINKS = "".join(
    f'<a href="chapters/a.html#{name}"></a>' for name in ("satz", "loesung", "g-loss", "n-rho", "x")
)


def test_a_page_carries_the_targets_of_its_links_and_no_solution():
    articles = {"chapters/a.html": TARGETS, "index.html": LINKS}
    pages = {name: f"<body><article>{html}</article></body>" for name, html in articles.items()}
    pages = dict(with_previews(pages))
    own, other = (json.loads(re.search(r">(\{.*\})</script>", html)[1]) for html in pages.values())
    assert list(own) == ["#satz"] and own["#satz"] == other["chapters/a.html#satz"]
    texts = [re.sub("<.*?>", "", html).strip() for html in other.values()]
    assert texts == ["Aussage &lt;/script&gt;", "Begriff", "ρ: Steigung"]
    assert "id=" not in "".join(other.values())
    assert dict(with_previews(pages)) == pages  # a second build adds nothing


def test_a_translated_cell_brings_its_original_but_a_definition_does_not():
    written = [
        v4.new_code_cell("x = 1  # eins", id="seen"),
        v4.new_code_cell("geheim", id="sealed"),
    ]
    hidden = v4.new_code_cell("unseal()", id="sealed", metadata={"tags": ["remove-cell"]})
    notebook = v4.new_notebook(cells=[v4.new_code_cell("x = 1  # one", id="seen"), hidden])
    cells = json.loads(live_cells("index", notebook, written))["cells"]
    assert [cell.get("original") for cell in cells] == ["x = 1  # eins", None]
