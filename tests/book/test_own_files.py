"""A reader's file becomes text, and what is wrong with it becomes advice."""

import random
import re
import subprocess
import sys
from typing import get_args

import pytest

import rlmlib as rlm
from booktools import ROOT
from rlmbook import language
from rlmbook.errors import Advice, Aftermath, explanation
from rlmbook.errors.tables import ADVICE
from rlmbook.files import read_text
from rlmlib.tables.errors import Cause, TableError

WORDS = "ä ß € Größe Maß m² °C µg Adélie Öl Ü a 1,5 12€ „x“ – ‰ É"
ENCODING = rlm.Encoding({"Masse": (0, 5000), "Ort": {"Bonn", "Köln"}}, "y", classes=("a", "b"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_even_a_short_file_is_not_misread(tmp_path, encoding):
    rng = random.Random(0)
    file = tmp_path / "daten.csv"
    for _ in range(200):
        text = "\r\n".join(";".join(rng.choices(WORDS.split(), k=2)) for _ in range(2))
        file.write_bytes(text.encode(encoding))
        assert read_text(file) == text


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "ist nicht da"), (b"", "ist leer"), (b"PK\x03\x04\x00\x81\xff", "als CSV-Datei")],
)
def test_a_file_without_text_is_refused(tmp_path, caplog, content, words):
    file = tmp_path / "daten.xlsx"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(Advice, match=words):
        read_text(file)
    assert not caplog.records


def read(text, **options):
    table = ENCODING.parse_csv(text.replace("/", "\n"), **options)
    return ENCODING.encode(ENCODING.complete(table, labelled=True))


def describe(kind=(0, 1), target="y", **options):
    return rlm.Encoding({"x": kind}, target, **options)


HEAD = "Masse;Ort;y/"
SEVERAL = {"Masse": [1, 2], "Ort": ["Bonn"]}
LOST = rlm.Encoding({"x": {"None", "Some"}}, "y", classes=(0, 1))
# For each cause, a way to meet it, and words of its advice.
CASES = {
    "features": (lambda: describe(target="x", classes=(0, 1)), "nicht die Zielspalte"),
    "target_kind": (describe, "genau eines"),
    "classes": (lambda: describe(classes=(1, 2, 3)), "genau zwei Klassen"),
    "range": (lambda: describe(["rot", "blau"], classes=(0, 1)), "geschweiften Klammern"),
    "categories": (lambda: describe(set(), classes=(0, 1)), "Spalte „x“"),
    "marks": (lambda: read(HEAD + "1;Bonn;a", decimal=";"), 'decimal=","'),
    "missing_list": (lambda: read(HEAD + "1;Bonn;a", missing="NA"), "als Liste"),
    "missing_column": (lambda: read(HEAD + "1;Bonn;a", missing={"Maße": []}), "„Maße“"),
    "missing_value": (lambda: read(HEAD + "1;Bonn;a", missing=["a"]), "je Spalte"),
    "no_text": (lambda: read("daten.csv"), "ihr Name gehört in path"),
    "no_header": (lambda: read("Preis;Stadt/1;Ulm"), "beginnt so:\nPreis;Stadt\n1;Ulm"),
    "spaces": (lambda: read("Masse  Ort   y/1,5    Bonn  a"), "durch Leerzeichen getrennt"),
    "quotes": (lambda: read(HEAD + '1;"Bonn;a'), "Zeile 2"),
    "ditto": (lambda: read(HEAD + '1;";a/2;";b'), "Schreibe den Wert aus"),
    "long_row": (lambda: read("Masse,Ort,y/1,5,Bonn,a"), "in Anführungszeichen"),
    "short_row": (lambda: read(HEAD + "1;Bonn;a/Quelle: Amt"), "Anmerkung, so lösche sie"),
    "below_rule": (lambda: read(HEAD + "1;Bonn;a/---/2;Bonn;b"), "Linie in Zeile 3"),
    "summary": (lambda: read("Name;" + HEAD + "Summe;1;Bonn;a"), "Zeile 2"),
    "no_table": (lambda: ENCODING.encode([[1, "Bonn"]]), "Namen der Spalten"),
    "no_column": (lambda: read("Masse;Stadt;y/1;Bonn;a"), "„Stadt“"),
    "same_name": (lambda: read("Masse;" + HEAD + "1;2;Bonn;a"), "heißen „Masse“"),
    "unpaired": (lambda: ENCODING.encode(SEVERAL), "dieselben Zeilen"),
    "empty_column": (lambda: read(HEAD + "1;Bonn;"), "Spalte „y“"),
    "no_complete_row": (lambda: read(HEAD + "1;;a/;Bonn;b"), "Jede Zeile hat eine Lücke"),
    "gap": (lambda: ENCODING.encode(SEVERAL | {"Ort": ["Bonn", None]}), "Zeile 2"),
    "lost_category": (lambda: LOST.encode({"x": [float("nan")]}), "keep_default_na"),
    "unknown_category": (lambda: read(HEAD + "1;Ulm;a"), 'missing={"Ort": ["Ulm"]}'),
    "outside": (lambda: read(HEAD + "5000.5;Bonn;a"), "5000,5, außerhalb des Bereichs von 0 bis"),
    "text": (lambda: ENCODING.encode({"Masse": "70,5", "Ort": "Bonn"}), "mit Dezimalpunkt"),
    "no_number": (lambda: read(HEAD + "?;Bonn;a"), 'missing=["?"]'),
    "other_marks": (lambda: read(HEAD + "1,5;Bonn;a"), 'sie 1,5, so setze decimal=","'),
    "two_readings": (lambda: read(HEAD + "3.750;Bonn;a"), 'sie 3750, so setze decimal=","'),
    "mixed_units": (lambda: read(HEAD + "1 g;Bonn;a/1 kg;Bonn;a"), "„1 kg“ in Zeile 3"),
    "unit": (lambda: read(HEAD + "2k;Bonn;a"), "„Masse in k“"),
}


@pytest.mark.parametrize("cause", get_args(Cause))
def test_each_cause_has_advice_in_each_language(cause):
    attempt, words = CASES[cause]
    with pytest.raises(TableError) as refusal:
        attempt()
    assert refusal.value.cause == cause and cause in ADVICE
    german = explanation(refusal.value)
    with language.using("en"):
        english = explanation(refusal.value)
    assert words in german and english != german
    assert not re.search(r"\{\w+\}", german + english)


@pytest.mark.parametrize(
    ("new_rows", "words"),
    [
        ([{"Art": "Esel"}], "noch die Pinguine"),
        ([], "Trage in new_rows"),
        ([[1, "Bonn"]], "als Liste"),
        ([{"Masse": "70,5", "Ort": "Bonn"}], "70.5"),
        ([{"Masse": 1, "Ort": "Bonn"}, {"Masse": 1}], "Zeile 2 von new_rows"),
        ([{"Masse": 1, "Ort": "Ulm"}], "„Bonn“, „Köln“"),
        ([{"Masse": -1, "Ort": "Bonn"}], "von 0 bis 5000"),
    ],
)
def test_rows_to_predict_get_no_advice_for_files(new_rows, words):
    with pytest.raises(TableError) as refusal:
        ENCODING.encode(new_rows)
    advice = explanation(refusal.value, "X_new = encoding.encode(new_rows)")
    assert words in advice and "new_rows" in advice
    assert not re.search("missing|pandas|Datei", advice)


def test_only_a_name_that_a_failed_cell_owes_is_excused():
    aftermath = Aftermath()
    aftermath.fail("import a as b\nc, d = typo(1,\ndef e(x): ...\nfor f in g: h == 1")
    names = [*"bcdefghx", "typo"]
    assert [name for name in names if aftermath.note(NameError(name=name))] == [*"bcdef"]
    aftermath.begin("print(c)\nc = 1")
    assert not aftermath.note(NameError(name="c"))


IN_IPYTHON = """
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
for cell in (
    "import rlmlib as rlm; from rlmbook.errors import explain_errors; explain_errors()",
    "encoding = rlm.Encoding({'x': (0, 1)}, 'y', classes=(0, 1)); new_rows = [{'Art': 1}]",
    "X = encoding.encode(new_rows)",
    "m = len(X)",
    "m + 1",
    "typo",
):
    print("ran:", shell.run_cell(cell).success)
"""


def test_jupyter_shows_the_advice_and_no_cascade_but_still_fails():
    command = sys.executable, "-X", "utf8", "-c", IN_IPYTHON
    printed = subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    refused, first, second, typo = printed.split("ran: False\n")[:4]
    assert "In new_rows fehlt die Spalte „x“" in refused and "Traceback" not in refused
    assert first == "Behebe zuerst den Fehler weiter oben: Hier fehlt „X“.\n"
    assert second == first.replace("X", "m")
    assert "NameError" in typo
