"""The folder that one uploads holds one course, and no command mixes another into it."""

import sys
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from booktools import built
from booktools.site.leftovers import begin, clear

ADDED = {"folien/index.html", "folien/folien.pdf", "downloads/skript.pdf"}
PAGES = {"index.html", "chapters/alt.html", "_sources/alt.ipynb.js", "downloads/notebooks.zip"}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """As `make site COURSE=winter.yml` leaves it."""
    (tmp_path / "winter.yml").write_text("withheld: [3.5, 3.1]")
    monkeypatch.setenv("COURSE", str(tmp_path / "winter.yml"))
    monkeypatch.setattr(built, "SOURCES", [tmp_path / "sources"])
    (tmp_path / "sources").mkdir()
    for name in ADDED | PAGES:
        (file := tmp_path / "html" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(built.NO_OFFERS)
    wanted().record(tmp_path / "html")
    return tmp_path / "html"


def wanted(**options):
    return built.wanted(built.load_or_exit(), **options)


def files(site):
    return {path.relative_to(site).as_posix() for path in site.rglob("*.*")} - {built.RECORD}


def rebuilds(site):
    (mark := site.parent / "ran").unlink(missing_ok=True)
    built.main(sys.executable, "-S", "-c", f"open({str(mark)!r}, 'w')", site=site)
    return mark.exists()


def test_the_last_words_say_if_slides_or_pdfs_are_missing(site):
    for name in built.OFFERS:
        (site / name).touch()
    assert "make site" not in built.summary(built.load_or_exit(), site)
    (site / "folien/index.html").unlink()
    assert "make site" in built.summary(built.load_or_exit(), site)


def test_the_same_build_again_keeps_slides_and_pdfs_and_nothing_else(site, capsys):
    assert not rebuilds(site)
    line = capsys.readouterr().out
    assert "winter.yml" in line and line.endswith("Withheld solutions: 3.1, 3.5.\n")
    clear(site, wanted())
    assert files(site) == ADDED and rebuilds(site)  # for that build has not finished


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("winter.yml", "withheld: [3.1, 3.2, 3.5]"),
        ("winter.yml", "withheld: [3.1, 3.5]\nchapters: [3]"),
        ("sources/kapitel.md", "neu"),
        (f"html/{built.RECORD}", ""),  # an interrupted write
    ],
)
def test_after_a_change_nothing_survives(site, file, text):
    (site.parent / file).write_text(text)
    assert rebuilds(site)
    clear(site, wanted())
    assert files(site) == set()


def test_a_preview_is_never_served_and_leaves_nothing(site):
    wanted(preview=True).record(site)
    assert rebuilds(site)
    clear(site, wanted())
    assert files(site) == set()


def test_a_forgotten_course_stops_the_command(site, monkeypatch):
    monkeypatch.delenv("COURSE")
    for command in [
        partial(rebuilds, site),  # make site
        partial(built.course_of, site),  # make pdf and make slides
        partial(built.main, site=site),  # make book
        partial(begin, SimpleNamespace(builder=SimpleNamespace(name="html"), outdir=site)),
        partial(built.claim, site.with_name("quiz"), site),  # make quiz and make sheet
    ]:
        with pytest.raises(SystemExit, match=r"Add COURSE=\S*winter.yml"):
            command()
    assert files(site) == ADDED | PAGES
    monkeypatch.setenv("COURSE", "course.yml")
    assert rebuilds(site)
    with pytest.raises(SystemExit, match="not built for course.yml"):
        built.course_of(site)


def test_a_quiz_is_kept_from_another_course_without_any_site(site, monkeypatch):
    claim = partial(built.claim, site.with_name("quiz"), site.with_name("unbuilt"))
    assert claim().withheld == {"3.1", "3.5"}
    monkeypatch.delenv("COURSE")
    with pytest.raises(SystemExit, match=r"quiz holds the course \S*winter.yml"):
        claim()
    monkeypatch.setenv("COURSE", "course.yml")
    claim()
    monkeypatch.delenv("COURSE")
    assert claim().name == "course.yml"


def test_a_failed_build_fails_the_command(site):
    replace(wanted(), finished=False).record(site)
    with pytest.raises(SystemExit, match="3"):
        built.main(sys.executable, "-S", "-c", "raise SystemExit(3)", site=site)


def test_the_front_page_links_what_is_there(site):
    for name in sorted(ADDED):
        built.link_offers(site)
        page = (site / "index.html").read_text()
        assert {name for name in built.OFFERS if f'"{name}"' in page} == files(site) & ADDED
        (site / name).unlink()
    built.link_offers(site)
    assert (site / "index.html").read_text() == built.NO_OFFERS
