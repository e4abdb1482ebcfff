"""The code cells of version 1 of the notebooks, and its figures, against today's library."""

import importlib
import json
from pathlib import Path
from unittest.mock import patch

import pytest
from rlmlib.figures import Explorer

RELEASED = json.loads((Path(__file__).parent / "released" / "version-1.json").read_bytes())


@pytest.mark.parametrize("stem", RELEASED["cells"])
def test_a_downloaded_notebook_runs_and_its_asserts_hold(stem, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, shown = {"__name__": "__main__"}, []
    with patch.object(Explorer, "show", lambda figure: shown.append(figure.frame(figure.start))):
        for source in RELEASED["cells"][stem]:
            exec(source, names)
    assert len(shown) == "".join(RELEASED["cells"][stem]).count(".show()")


@pytest.mark.parametrize("name", RELEASED["figures"])
def test_a_figure_keeps_its_name_and_takes_both_ends_of_its_sliders(name):
    module, attribute = name.split(".")
    figure = getattr(importlib.import_module(f"rlmlib.figures.{module}"), attribute)
    sliders = RELEASED["figures"][name]
    assert list(figure.sliders) == list(sliders)
    for end in 0, 1:
        assert any(figure.curves(**{key: ends[end] for key, ends in sliders.items()}))
