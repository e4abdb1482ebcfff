"""What a downloaded notebook needs in order to run with the packages that Colab ships."""

import tomllib
from unittest.mock import Mock

from packaging.requirements import Requirement

from booktools import ROOT
from rlmbook.figures import Panel, Slider, explorer, in_jupyter

# From pip-freeze.txt in https://github.com/googlecolab/backend-info, at commit 003ff57.
SHIPPED = {
    "beautifulsoup4": "4.13.5",
    "ipywidgets": "7.7.1",
    "matplotlib": "3.10.0",
    "numpy": "2.1.3",
    "pandas": "2.2.3",
    "scikit-learn": "1.6.1",
}


def test_the_install_line_upgrades_nothing():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for line in project["dependencies"] + project["optional-dependencies"]["figures"]:
        needed = Requirement(line)
        assert SHIPPED[needed.name] in needed.specifier


def test_a_figure_is_shown_without_the_method_that_ipywidgets_7_lacks(monkeypatch):
    live = in_jupyter.widgets.VBox([in_jupyter.widgets.HTML()])
    view = "application/vnd.jupyter.widget-view+json"
    expected = live._repr_mimebundle_()[view]
    publish = Mock()
    monkeypatch.delattr(in_jupyter.widgets.Widget, "_repr_mimebundle_")
    monkeypatch.setattr(in_jupyter, "widget", lambda figure: live)
    monkeypatch.setattr(in_jupyter, "publish", publish)

    @explorer("Gerade", "Eine Gerade.", Panel(alt="Eine Gerade."), k=Slider("k", [1, 2], 1))
    def line(ax, k):
        ax.plot([0, 1], [0, k])
        return ""

    line.show()
    assert publish.call_args_list[0].args[0][view] == expected
