"""The English edition is made from the German sources, and cannot drift from them unnoticed."""

import ast
import json
import re

import pytest

from booktools import ROOT, course, notebooks
from booktools.translation import catalogues, cells, checks, pages, prose, words
from rlmbook import language
from rlmbook.language import tr

LECTURE = ["00_einleitung", "01_annahmen", "02_starke_konvexitaet", "03_stabilitaet", "04_fazit"]
TRANSLATED = [path for path in notebooks() if pages.name_of(path) in checks.sources("en")]


def english(path):
    with language.using("en"):
        return pages.read(path)


@pytest.mark.parametrize("edition", catalogues.languages())
def test_every_text_has_a_translation_that_keeps_its_formulas_links_and_numbers(edition):
    assert {path.stem for path in TRANSLATED} >= {"index", *LECTURE, "probeklausur"}
    faults = list(checks.faults(edition, checks.texts(edition)))
    assert not faults, "\n\n".join([*faults, "Run `make translations`; see docs/authoring.md."])


def test_a_changed_paragraph_is_named_and_keeps_its_translation_as_a_draft(tmp_path, monkeypatch):
    name = "chapters/03_stabilitaet"
    old = next(text for text in pages.texts(ROOT / f"{name}.ipynb") if "umso kleiner" in text)
    new = old.replace("umso kleiner", "umso größer")
    [fault] = checks.faults("en", {name: [new]})
    assert fault == f"translations/en/{name}.po has no translation of: {new}"

    catalogue = catalogues.read(name, "en")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    catalogues.write(name, "en", catalogue)
    catalogues.update(name, "en", [new])
    draft = catalogues.read(name, "en")[new]
    assert draft.fuzzy and draft.string == catalogue[old].string
    assert catalogues.translations(name, "en") == {}


GERMAN = r"Nach [Satz 13.8](#satz-13-8) ist $\delta = «0{,}05|d»$ für `alpha` und {m} Punkte."
ENGLISH = r"By [Theorem 13.8](#satz-13-8), $\delta = «0.05|d»$ for `alpha` and {m} points."


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("0.05", "0.5", "formula"),
        ("|d»", "|e»", "formula"),
        ("#satz-13-8", "#satz-8-13", "link"),
        ("Theorem 13.8", "Theorem 13.7", "number"),
        ("`alpha`", "`sigma`", "code"),
        ("{m}", "{n}", "field"),
    ],
)
def test_a_translation_that_says_something_else_is_found(old, new, kind):
    assert list(checks.differences(GERMAN, ENGLISH)) == []
    found = list(checks.differences(GERMAN, ENGLISH.replace(old, new)))
    assert found and all(each.startswith(f"the {kind} ") for each in found)


def without_texts(source):
    """The syntax tree, which has no comments, with each string reduced to its fields."""

    class Blank(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.Constant("") if isinstance(node.value, str) else node

        def visit_JoinedStr(self, node):
            fields = [part for part in node.values if isinstance(part, ast.FormattedValue)]
            return ast.Constant(sorted(map(ast.unparse, fields)))

    return ast.dump(Blank().visit(ast.parse(source)))


@pytest.mark.parametrize("path", TRANSLATED, ids=lambda path: path.stem)
def test_the_editions_have_the_same_cells_and_code_but_for_comments_and_texts(path):
    original = json.loads(path.read_bytes())["cells"]
    translated = [cell for cell in json.loads(english(path))["cells"] if cell["id"] != "language"]
    compared = 0
    for german, other in zip(original, translated, strict=True):
        assert (german["id"], german["metadata"]) == (other["id"], other["metadata"])
        source = "".join(german["source"])
        if german["cell_type"] == "code":
            assert without_texts(other["source"]) == without_texts(source)
            compared += other["source"] != source
        else:
            for kept in r"(?m)^\([\w-]+\)=$", r"(?m)^:(?:class|name):.*", r"\$\$":
                assert re.findall(kept, other["source"]) == re.findall(kept, source)
    assert compared


def test_markdown_is_translated_by_its_paragraphs_and_keeps_its_markup():
    source = r"""(marke)=
## Ein Titel

:::{admonition} Satz 1.1 (Name)
:class: satz

Erste Zeile
und zweite.
$$
x = (0{,}5; 1)
$$

- Ein Punkt
- $x$
:::

| Wo | Was |
| --- | --- |

```python
print("bleibt")
```

<!-- lernweg: {title: Der Schritt, tasks: [frage-1-1]} -->"""
    texts = "Ein Titel", "Satz 1.1 (Name)", "Erste Zeile\nund zweite.", "Ein Punkt", "| Wo | Was |"
    expected = source
    for text in *texts, "Der Schritt":
        expected = expected.replace(text, f"<{text}>")
    assert prose.rewritten(source, "<{}>".format) == expected
    assert "x = (0.5, 1)" in prose.with_decimal_points(source)


def test_a_cell_offers_its_comments_and_texts_but_no_name_formula_or_value():
    source = r'''say(f"Wert {x:.2f}, " "mehr")  # ein Kommentar
ex.Formula("term", r"$\rho$", "2 rho / (m sigma)", symbols="rho m", start="0,5; 1")
ex.Milestone("f(w) ≤ «f(p)» [«Voraussetzung»]", """Zwei
    Zeilen""", after="first second")'''
    offered = []
    cells.rewritten(source, lambda text: offered.append(text) or text)
    assert offered == ["Wert {x:.2f}, mehr", "Voraussetzung", "Zwei Zeilen", "ein Kommentar"]
    assert cells.with_points(source) == source.replace("0,5; 1", "0.5, 1")


def test_the_glossary_is_in_the_order_of_the_english_terms():
    terms = re.findall(r"(?m)^\*\*(.*?)\*\*", english(ROOT / "chapters/glossar.md"))
    assert len(terms) > 40 and terms == sorted(terms, key=str.casefold)


def test_the_words_that_every_reader_gets_hold_no_text_of_a_page():
    """A page's catalogue has its solutions, which a course may withhold."""
    solutions = [text for text in pages.texts(TRANSLATED[-2]) if len(text) > 150]
    shipped = json.loads(words.script("en").partition("=")[2].rstrip(";\n"))["words"]
    assert solutions and shipped and not shipped.keys() & set(solutions)
    with language.using("en"):
        assert [tr(text) for text in solutions] == solutions


def test_no_text_is_translated_on_import_or_after_it_was_put_together():
    def calls(node, is_deferred):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
            yield node, is_deferred
        for name, value in ast.iter_fields(node):
            in_body = name == "body" and isinstance(node, ast.FunctionDef | ast.Lambda)
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from calls(child, is_deferred or in_body)

    files = [file for name in words.PACKAGES for file in (ROOT / name).rglob("*.py")]
    found = [(file, *each) for file in files for each in calls(ast.parse(file.read_bytes()), False)]
    assert len(found) > 100
    for file, call, is_deferred in found:
        assert is_deferred and not isinstance(call.args[0], ast.JoinedStr), (file, call.lineno)


def test_a_link_into_a_german_chapter_says_so_and_one_into_a_dropped_chapter_is_text(tmp_path):
    (tmp_path / "course.yml").write_text("chapters: [3, 6]\nlanguage: en")
    mine = course.load(tmp_path / "course.yml")
    links = "[a](03_stabilitaet.ipynb#x) [b](06_gegenbeispiele.ipynb#y) [c](09_kernel.ipynb)"
    with language.using("en"):
        assert mine.unlinked(links) == (
            "[a](03_stabilitaet.ipynb#x) "
            "<a href='../../chapters/06_gegenbeispiele.html#y' hreflang='de'>b</a> (in German) c"
        )
        listed = mine.unlinked("[a](06_gegenbeispiele.ipynb#x) to [b](06_gegenbeispiele.ipynb#y).")
        assert re.sub("<.*?>", "", listed) == "a to b (in German)."


def test_the_edition_is_the_one_named_or_else_the_courses(tmp_path, monkeypatch):
    (tmp_path / "course.yml").write_text("language: en")
    mine = course.load(tmp_path / "course.yml")
    with language.using("de"):
        for named, chosen in ("", "en"), ("de", "de"):
            monkeypatch.setenv("EDITION", named)
            course.choose_edition(mine)
            assert language.current() == chosen
        monkeypatch.setenv("EDITION", "english")
        with pytest.raises(SystemExit, match="unknown language 'english'; choose from de, en"):
            course.choose_edition(mine)
    (tmp_path / "course.yml").write_text("language: fr")
    with pytest.raises(course.CourseError, match="unknown language 'fr'"):
        course.load(tmp_path / "course.yml")
