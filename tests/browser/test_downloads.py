"""What a reader takes away is saved as a file, says what to install, and runs."""

import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from booktools import ROOT, SITE, course, serve
from booktools.site.addresses import add_versions
from booktools.sources.published import loads
from booktools.wheel import OUTDATED, RELEASES, VERSION, WHEEL, file_name

CHAPTER = "chapters/03_stabilitaet"


def save(page, text):
    page.locator(".dropdown-download-buttons").hover()
    with page.expect_download() as download:
        page.locator(".dropdown-download-buttons a", has_text=text).click()
    return download.value


@pytest.mark.parametrize("via", ["http", "file"])
def test_the_menu_saves_notebook_wheel_and_archive(visit, bases, via):
    page = visit(f"{CHAPTER}.html", via, formulas=False)
    notebook = save(page, ".ipynb")
    assert notebook.suggested_filename == "03_stabilitaet.ipynb"
    line, advice, _ = loads(notebook.path().read_text("utf-8")).cells[0].source.splitlines()
    assert "das Notebook neu herunter" in advice
    assert line == f'%pip install --quiet "rlmlib[figures] @ {bases[via]}downloads/{WHEEL}"'
    for text, name in (".whl", WHEEL), (".zip", "notebooks.zip"):
        file = save(page, text)
        assert file.suggested_filename == name
        assert file.path().read_bytes() == (SITE / "downloads" / name).read_bytes()


@pytest.mark.parametrize("path", course.load().notebooks, ids=lambda path: path.stem)
def test_every_notebook_is_offered_in_the_readers_form(path):
    name = path.relative_to(ROOT)
    page = (SITE / name.with_suffix(".html")).read_text("utf-8")
    assert re.search(rf'href="(\.\./)?_sources/{name.as_posix()}\?v=', page)
    text = (SITE / "_sources" / name).read_text("utf-8")
    cells = loads(text).cells
    if any(cell.cell_type == "code" for cell in cells):
        assert cells[0].source.startswith("%pip install")
    assert not re.search(r':::|"pin"|"solution"|\.(ipynb|md)#', text)


def test_after_an_update_a_reload_brings_the_new_notebook_and_the_new_index(browser, tmp_path):
    """The server sends no Cache-Control, and a browser trusts an old file for a long time."""
    site = shutil.copytree(
        SITE, tmp_path / "html", ignore=shutil.ignore_patterns("live", "[01]?_*")
    )
    for file in site.rglob("*"):
        os.utime(file, (1e9, 1e9))

    def read(page, word):
        assert word in save(page, ".ipynb").path().read_text("utf-8")
        page.keyboard.press("ControlOrMeta+k")
        page.keyboard.type("Stabilität\n")
        expect(page.locator("#search-results")).to_contain_text(word)

    with serve.in_background(site) as address, browser.new_page() as page:
        page.goto(f"{address}index.html")
        read(page, "Stabilität")
        for name in "_sources/index.ipynb", "_sources/index.ipynb.js", "searchindex.js":
            text = (site / name).read_text("utf-8")
            (site / name).write_text(text.replace("Stabilit", "Neuigkeit Stabilit"), "utf-8")
        add_versions(site)
        page.go_back()
        page.reload()
        read(page, "Neuigkeit")


def test_an_earlier_notebooks_install_line_says_what_to_do_and_changes_nothing(bases, tmp_path):
    earlier = RELEASES.keys() - {VERSION}
    assert all((SITE / "downloads" / file_name(version)).exists() for version in earlier)
    requirement = f"rlmlib[figures] @ {bases['http']}downloads/{file_name(min(earlier))}"
    pip = sys.executable, "-X", "utf8", "-m", "pip", "install", "--quiet", "--no-index"
    done = subprocess.run([*pip, "--target", tmp_path, requirement], capture_output=True)
    assert done.returncode and OUTDATED in done.stderr.decode()
    assert list(tmp_path.iterdir()) == []


def test_a_chapter_of_the_archive_runs_on_the_archives_wheel(tmp_path):
    with ZipFile(SITE / "downloads/notebooks.zip") as archive:
        archive.extractall(tmp_path)
    folder = tmp_path / "notebooks"
    assert {path.name for path in course.load().notebooks} < {p.name for p in folder.iterdir()}
    install, *cells = loads((folder / "03_stabilitaet.ipynb").read_text("utf-8")).cells
    requirement = re.search(r'"(.*)"', install.source)[1]
    assert requirement in (folder / "LIESMICH.txt").read_text("utf-8")
    pip = "-m", "pip", "install", "--no-deps", "--no-index", "--target=.", requirement
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    probe = "import os, rlmlib; assert os.path.dirname(rlmlib.__path__[0]) == os.getcwd()"
    for arguments in pip, ("-X", "utf8", "-c", f"{probe}\n{code}"):
        subprocess.run([sys.executable, *arguments], cwd=folder, check=True)
