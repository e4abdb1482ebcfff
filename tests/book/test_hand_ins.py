"""From Moodle's archive to the table, and from the table back to Moodle."""

import csv
import json
import unicodedata
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from booktools.course import CourseError
from booktools.marks import moodle
from booktools.marks.hand_ins import Owner, hand_ins, read
from booktools.marks.pages import FEEDBACK, feedback
from booktools.marks.results import result_of, tasks
from booktools.marks.summary import summary
from booktools.marks.table import TABLE, keep_if_edited, write_table

SAVED = "regularisierung-arbeit-2026-05-12.json"
PRINTED = "[0.05, 1000, 2, 0.01]"  # its answers are 0.04, 0.08 and 8000
HOSTILE = "<script>alert(1)</script>"


def work_file(saved=1, source="", **fields):
    entries = {"answers/3.1": {"given": PRINTED, "sets": {PRINTED: {"entries": fields}}}}
    if source:
        entries["answers/3.5"] = {"source": source}
    entries = {name: each | {"format": 1, "saved": saved} for name, each in entries.items()}
    return json.dumps({"kind": "regularisierung-arbeit", "format": 1, "entries": entries})


def archive(folder, files, compression=ZIP_DEFLATED):
    with ZipFile(folder / "moodle.zip", "w", compression) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return folder / "moodle.zip"


@pytest.mark.parametrize(
    ("paths", "owners"),
    [
        ([f"Jörg Maß_17_assignsubmission_file/{SAVED}"], [Owner("Jörg Maß", "17")]),
        ([f"Blatt/Jo A_17_assignsubmission_file_/x/{SAVED}"], [Owner("Jo A", "17")]),
        (
            ["Jo A_1_assignsubmission_file_a_2_b.json", "Jo A_2_assignsubmission_file_a.json"],
            [Owner("Jo A", "1"), Owner("Jo A", "2")],
        ),
        (
            ["Jo_1_assignsubmission_file/a.json", "Jo_1_assignsubmission_onlinetext/b.html"],
            [Owner("Jo", "1")],
        ),
        (
            ["Ben.json", "Ada.json", "__MACOSX/._Ada.json", ".DS_Store"],
            [Owner("Ada"), Owner("Ben")],
        ),
        (["all/Ada.json", "all/Ben.json"], [Owner("Ada"), Owner("Ben")]),
        (["all/Ada/4.json", "all/Ada/4.pdf", "all/Ben/4.json"], [Owner("Ada"), Owner("Ben")]),
        ([f"Ada/{SAVED}", f"Ada/{SAVED[:-5]} (1).json"], [Owner("Ada")]),
        (
            ["a/Jo.json", "a/Mo.json", "b/Jo.json", "b/Li.json"],
            [*map(Owner, ["a/Jo", "a/Mo", "b/Jo", "b/Li"])],
        ),
        ([unicodedata.normalize("NFD", "Müller.json")], [Owner("Müller")]),
    ],
)
def test_whose_files_an_archive_or_a_folder_holds(tmp_path, paths, owners):
    packed = archive(tmp_path, dict.fromkeys(paths, "{}"))
    with ZipFile(packed) as opened:
        opened.extractall(tmp_path / "folder")
    for source in packed, tmp_path / "folder":
        assert [each.owner for each in hand_ins(source)] == owners


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_in_an_archive_that_does_not_state_its_encoding(tmp_path, encoding):
    name = "Müller".encode(encoding)
    packed = archive(tmp_path, {"X" * len(name) + ".json": "{}"})
    packed.write_bytes(packed.read_bytes().replace(b"X" * len(name), name))
    assert hand_ins(packed)[0].owner.name == "Müller"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", work_file()[:-9], "beschädigt"),
        ("a.json", "[" * 100_000, "beschädigt"),
        ("a.json", work_file().replace('"format": 1', '"format": 2'), "neuere Fassung"),
        ("a.json", "", "leer"),
        ("a.json", "[1]", "keine Datei aus"),
        ("a.ipynb", '{"nbformat": 4}', "keine Datei aus"),
        ("a.pdf", b"%PDF\xff", "keine Datei aus"),
        ("a.zip", b"PK", "entpackt"),
        ("a.json", " " * 20_000_001, "größer als 20 MB"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_has_a_cause(tmp_path, name, content, cause):
    [hand_in] = hand_ins(archive(tmp_path, {name: content}))
    work = read(hand_in, ["3.1"])
    assert work.read == [] and cause in work.faults[0]


def test_a_whole_number_may_have_a_decimal_point(tmp_path):
    [hand_in] = hand_ins(archive(tmp_path, {"a.json": work_file(saved=4.0)}))
    assert repr(read(hand_in, ["3.1"]).answers["3.1"]["saved"]) == "4"


def test_only_what_unpacks_within_a_limit_is_opened(tmp_path):
    [hand_in] = hand_ins(archive(tmp_path, {"a.json": work_file()}, ZIP_BZIP2))
    assert "nicht öffnen" in read(hand_in, []).faults[0]


@pytest.fixture(scope="module")
def sheet():
    return tasks({"3.1": 4, "3.5": 2.5}, own=())


@pytest.fixture
def results(tmp_path, sheet):
    right = {"distance": "0,04", "delta": "2/25", "m": "8000"}
    files = {
        "=Ada_1_assignsubmission_file/new.json": work_file(saved=2, **right).encode("utf-8-sig"),
        "=Ada_1_assignsubmission_file/old.json": work_file(saved=1, distance="1"),
        "Bö OHara_2_assignsubmission_file/a.json": work_file(
            source=HOSTILE + "\ud83d", distance="0,04", delta="0,16", m=HOSTILE
        ),
        "Cem_3_assignsubmission_file/<b>.pdf": "%PDF",
        "Team_4_assignsubmission_file/a.json": work_file(distance="0,04"),
    }
    found = enumerate(hand_ins(archive(tmp_path, files)))
    results = [result_of(each, f"{k}.html", sheet) for k, each in found]
    write_table(tmp_path, sheet, results)
    (tmp_path / FEEDBACK).mkdir()
    for each in results:
        (tmp_path / FEEDBACK / each.page).write_text(feedback(each, HOSTILE), "utf-8")
    return results


def test_the_table_opens_in_german_excel_and_says_what_is_left(tmp_path, results):
    text = (tmp_path / TABLE).read_text("utf-8")
    assert text.startswith("\ufeffName;Aufgabe 3.1 (4);Aufgabe 3.5 (2,5);Summe (6,5);")
    _, *rows = csv.reader(text.splitlines(), delimiter=";")
    assert [row[:4] for row in rows] == [
        ["'=Ada", "4", "0", "4"],
        ["Bö OHara", "1,33", "", ""],
        ["Cem", "", "", ""],
        ["Team", "1,33", "0", "1,33"],
    ]
    assert "Mehrere Dateien" in rows[0][4] and "keine Datei aus" in rows[2][4] and not rows[3][4]
    assert "3.1: Nachsehen" in rows[1][4] and "3.5: Von Hand" in rows[1][4]


def test_pages_escape_all_and_a_student_sees_no_other(tmp_path, sheet, results):
    pages = [(tmp_path / FEEDBACK / each.page).read_text("utf-8") for each in results]
    for page in *pages, summary(sheet, results, HOSTILE):
        assert "<script" not in page and "<b>.pdf" not in page
    assert pages[1].count("&lt;script&gt;") == 3 and "Bisher 1,33 von 6,5" in pages[1]
    assert [page for page in pages if "OHara" in page] == [pages[1]]


def test_an_edited_table_is_kept(tmp_path, results):
    assert keep_if_edited(tmp_path) is None
    for k in 1, 2:
        (tmp_path / TABLE).write_text(f"edit {k}")
        assert keep_if_edited(tmp_path) == tmp_path / f"marks-edited-{k}.csv"
    assert (tmp_path / "marks-edited-1.csv").read_text() == "edit 1"


WORKSHEET = """\ufeffID,Name,Gruppe,Bewertung,Bestwertung,"Zuletzt geändert (Bewertung)"
Teilnehmer/in1,=Ada,,,"6,50",-
Teilnehmer/in2,"Bö O'Hara",,,"6,50",-
Teilnehmer/in3,Cem,,,"6,50",-
Teilnehmer/in4,Dora,,,"6,50",-
Teilnehmer/in5,Emil,Team,,"6,50",-
Teilnehmer/in6,Fay,Team,,"6,50",-
"""


def test_a_tutors_marks_and_the_feedback_reach_the_right_participants(tmp_path, results):
    edited = (tmp_path / TABLE).read_text("utf-8-sig").replace("OHara;1,33;;", "OHara;2;1,5;")
    (tmp_path / TABLE).write_text(edited, "cp1252")  # as Excel saves it
    (tmp_path / "sheet.csv").write_text(WORKSHEET, "utf-8")
    said = "\n".join(moodle.export(tmp_path, tmp_path / "sheet.csv"))
    assert "No grade yet: Cem" in said and "maximum" not in said
    assert "note for a tutor in marks.csv: =Ada, Bö OHara." in said
    assert "no hand-in was found: Teilnehmer/in4." in said

    before = list(csv.reader(WORKSHEET[1:].splitlines()))
    after = list(csv.reader((tmp_path / moodle.GRADES).read_text("utf-8-sig").splitlines()))
    assert [row.pop(3) for row in after] == ["Bewertung", "4", "3.5", "", "", "1.33", "1.33"]
    assert after == [row[:3] + row[4:] for row in before]
    with ZipFile(tmp_path / moodle.ARCHIVE) as packed:
        pages = {name.split("_")[1]: packed.read(name).decode() for name in packed.namelist()}
    assert sorted(pages) == ["1", "2", "3", "5", "6"]  # the team's number is also Dora's
    assert "OHara" in pages["2"] and "Team" in pages["6"]


@pytest.mark.parametrize("points", ["5", "vier", "-1", "01. Mai"])
def test_a_tutors_slip_is_named(tmp_path, results, points):
    edited = (tmp_path / TABLE).read_text("utf-8").replace("OHara;1,33;", f"OHara;{points};")
    (tmp_path / TABLE).write_text(edited, "utf-8")
    with pytest.raises(CourseError, match=f"line 3: '{points}' is no number from 0 to 4"):
        list(moodle.export(tmp_path, tmp_path / "sheet.csv"))
