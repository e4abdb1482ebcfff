"""A book of one chapter, so that the tests of live cells do not depend on the real text."""

import os
import subprocess
import sys

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from booktools import ROOT
from booktools.sources.published import dumps

FIGURE = """\
@explorer("Gerade", "Eine Gerade.", Panel(alt="Eine Gerade."), x=Slider("x", [1, 2, 3], 1))
def line(ax, x):
    ax.plot([0, x], [0, times(x)])
    return f"Wert {times(x)}"


line.show()"""

CELLS = {
    "imports": (
        "from rlmbook.figures import Panel, Slider, explorer",
        "hide-input",
    ),
    "slope": ("slope = 2\nruns = []  # </script><!-- stays text",),
    "function": ("def times(x):\n    return slope * x\n\n\nruns.append(1)\ntimes(10)",),
    "figure": (FIGURE,),
    "table": ("import pandas", "needs-install"),
    "count": ("print(len(runs), slope)",),
    "exercise": ("antwort = ...\nprint(antwort)",),
}
CONFIGURATION = f"""
extensions = ["myst_nb", "booktools.site.cells"]
language = "de"
html_theme = "sphinx_book_theme"
html_theme_options = {{"navbar_persistent": []}}
html_sourcelink_suffix = ""
html_static_path = [{str(ROOT / "_static")!r}]
html_css_files = ["book.css", "live.css"]
html_favicon = html_static_path[0] + "/favicon.svg"
nb_ipywidgets_js = {{}}


def setup(app):
    app.connect("build-finished", offer_notebook)


def offer_notebook(app, error):
    from booktools.site.downloads import write_script

    write_script(app.outdir / "_sources" / "index.ipynb")
"""


def build(folder, cells=CELLS, run=True, **environment):
    """Build the site into `folder`/html, and return what Sphinx printed."""
    notebook = new_notebook(
        metadata={
            "kernelspec": {"name": "python3", "display_name": "Python 3"},
            "language_info": {"name": "python"},
        },
        cells=[new_markdown_cell("# Probe")]
        + [new_code_cell(c[0], id=name, metadata={"tags": c[1:]}) for name, c in cells.items()],
    )
    source = folder / "source"
    source.mkdir()
    (source / "index.ipynb").write_text(dumps(notebook), encoding="utf-8")
    (source / "conf.py").write_text(CONFIGURATION, encoding="utf-8")
    mode = f"-Dnb_execution_mode={'force' if run else 'off'}"
    return subprocess.run(
        [sys.executable, "-m", "sphinx", "-W", mode, source, folder / "html"],
        env=os.environ | {"RLMLIB_PAGE": "1", "PYTHONPATH": str(ROOT)} | environment,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout
