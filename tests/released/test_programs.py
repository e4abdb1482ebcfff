"""What was written against a release runs today: notebooks, imports, calls and addresses."""

import json
import sys
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from booktools import ROOT
from rlmbook.figures import Explorer
from tests import run_in

from .freeze import parameters

RELEASES = {
    name: json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
    for name in ("7b8f780", "e23cc75")
}


def each(part):
    """A test for each entry that any release has in this part."""
    entries = [
        pytest.param(key, value, id=f"{name}-{key}")
        for name, release in RELEASES.items()
        for key, value in release.get(part, {}).items()
    ]
    return pytest.mark.parametrize(("name", "frozen"), entries)


def imported(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


@each("cells")
def test_a_notebook_runs_and_its_asserts_hold(name, frozen, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, shown = {"__name__": "__main__"}, []
    with patch.object(Explorer, "show", lambda figure: shown.append(figure.frame(figure.start))):
        for source in frozen:
            exec(source, names)
    assert len(shown) == "".join(frozen).count(".show()")


@each("figures")
def test_a_figure_keeps_its_name_and_takes_both_ends_of_its_sliders(name, frozen):
    figure = imported(f"rlmlib.figures.{name}")
    assert list(figure.sliders) == list(frozen)
    for end in 0, 1:
        assert any(figure.curves(**{key: ends[end] for key, ends in frozen.items()}))


@each("drawings")
def test_a_drawing_has_gained_only_optional_arguments(name, frozen):
    then, now = frozen.split(), parameters(imported(name))
    assert all(new in (old, f"{old}=") for old, new in zip(then, now[: len(then)], strict=True))
    assert all(new.endswith("=") for new in now[len(then) :])


def test_an_old_name_gives_the_very_module_that_has_moved():
    for release in RELEASES.values():
        for name in release.get("modules", "").split():
            module = import_module(name)
            assert (
                module is sys.modules[module.__name__] and module.__spec__.name == module.__name__
            )
    assert import_module("rlmlib.figures.shared") is import_module("rlmbook.version1.shared")
    with pytest.raises(ModuleNotFoundError, match="rlmlib.figures.nothing"):
        import_module("rlmlib.figures.nothing")


@pytest.mark.parametrize(
    "first", ["import rlmlib.figures.explorer", "from rlmlib.figures import page, shared, released"]
)
def test_old_imports_work_in_a_fresh_python(first):
    program = f"""{first}
import rlmlib.drawings.proof, rlmbook.figures
from rlmlib.figures import explorer
from rlmlib.figures.explorer import Explorer
assert callable(explorer) and Explorer is rlmbook.figures.Explorer
assert rlmlib.drawings.proof is rlmbook.drawings.proof
"""
    run_in(ROOT, "python", "-c", program)
