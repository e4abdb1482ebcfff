"""The cache of outputs, a first build, and the search for a browser."""

from types import SimpleNamespace

import pytest
from nbformat import v4

from booktools import chromium
from booktools.sources import execution
from booktools.sources.published import dumps
from tests import ROOT, run_in


def write(path, *sources, pin="assert False"):
    cells = [*map(v4.new_code_cell, sources), v4.new_code_cell(pin, metadata={"tags": ["pin"]})]
    path.write_text(dumps(v4.new_notebook(cells=cells)), "utf-8")


def test_outputs_are_kept_until_the_code_the_library_or_the_data_changes(tmp_path, monkeypatch):
    for folder in "chapters", "rlmlib", "rlmbook":
        (tmp_path / folder).mkdir()
    monkeypatch.setattr(execution, "ROOT", tmp_path)
    monkeypatch.setattr(execution, "CACHE", tmp_path / "cache")
    path, code = tmp_path / "chapters/a.ipynb", "import uuid; print(uuid.uuid4())"

    def output():
        return execution.executed([path])[path].cells[0].outputs[0].text

    write(path, code)
    seen = {output(), output()}
    assert len(seen) == 1
    write(path, code, "1")
    seen.add(output())
    for file in "rlmlib/losses.py", "rlmbook/exercises.py", "chapters/daten.csv":
        (tmp_path / file).write_text("1")
        seen.add(output())
    assert len(seen) == 5

    write(path, "1 / 0")
    for _ in range(2):
        with pytest.raises(RuntimeError, match=r"(?s)a\.ipynb failed.*ZeroDivisionError"):
            output()


def test_no_kernel_has_to_build_the_font_cache(tmp_path, monkeypatch):
    """Matplotlib would say so on stderr, which fails the build."""
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path))
    write(tmp_path / "a.ipynb", "import glob", pin="assert glob.glob('fontlist*.json')")
    run_in(ROOT, "python", "-m", "booktools.refresh", str(tmp_path / "a.ipynb"))


def test_importing_the_tools_leaves_the_garbage_collector_alone():
    program = (
        "import gc; was = gc.get_threshold(); import booktools; assert gc.get_threshold() == was"
    )
    run_in(ROOT, "python", "-c", program)


PLAYWRIGHT = SimpleNamespace(chromium=SimpleNamespace(executable_path="not-downloaded"))


def test_a_wrong_chromium_variable_is_named(monkeypatch):
    monkeypatch.setenv("CHROMIUM", "no-such-browser")
    with pytest.raises(SystemExit, match="CHROMIUM is set to 'no-such-browser'"):
        chromium.find(PLAYWRIGHT)


@pytest.mark.parametrize("variable", ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"])
def test_chrome_is_found_where_windows_installs_it(variable, tmp_path, monkeypatch):
    chrome = tmp_path / "Google" / "Chrome" / "Application" / "chrome.exe"
    chrome.parent.mkdir(parents=True)
    chrome.touch(mode=0o755)
    for name, value in {"CHROMIUM": "", "PATH": "", variable: str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(chromium, "MAC_CHROME", "")
    assert chrome.samefile(chromium.find(PLAYWRIGHT))
