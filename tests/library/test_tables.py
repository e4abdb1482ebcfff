import io
import pickle
import re
import unicodedata

import numpy as np
import pandas as pd
import polars as pl
import pytest

import rlmlib as rlm

GERMAN = "Art;Länge;Masse\nAdélie;37,5;3.500\nZügel;52,5;4.000\n"
ENGLISH = "Art,Länge,Masse\nAdélie,37.5,3500\nZügel,52.5,4000\n"
OPTIONS = {"sep": ";", "decimal": ",", "thousands": "."}
RANGES = {"Länge": (30, 60), "Masse": (2000, 6000)}


def read(text, options, **extra):
    table = pd.read_csv(io.BytesIO(text.encode()), **options)
    return rlm.from_table(table, RANGES, "Art", classes=("Adélie", "Zügel"), **extra)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (GERMAN, OPTIONS),
        (ENGLISH, {}),
        ("\ufeff" + ENGLISH.replace("\n", "\r\n"), {}),
        (ENGLISH.replace(",", " , "), {}),
        ("Messungen\n" + GERMAN, OPTIONS | {"skiprows": 1}),
        (GERMAN + ";;\n", OPTIONS),
        (unicodedata.normalize("NFD", GERMAN), OPTIONS),
        (GERMAN.replace(";", "; "), OPTIONS | {"skipinitialspace": True}),
        (GERMAN + "Zügel;;4.000\n", OPTIONS),
    ],
)
def test_the_same_data_gives_the_same_result(text, options):
    X, y = read(text, options, drop_missing=";;4" in text)
    assert X * np.sqrt(3) == pytest.approx(np.array([[-0.5, -0.25, 1], [0.5, 0, 1]]))
    assert y.tolist() == [-1, 1]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (GERMAN, {}, "sep=';'"),
        (ENGLISH, {"sep": ";"}, "sep=','"),
        (GERMAN, {"sep": ";"}, "'37,5' in row 1.*decimal="),
        (GERMAN, {"sep": ";", "decimal": ","}, "'3.500' in row 1.*thousands="),
        (GERMAN.replace(",5", ""), {"sep": ";"}, "3.5 in row 1, outside.*thousands="),
        (ENGLISH, {"thousands": "."}, "375 in row 1, outside"),
        (GERMAN, OPTIONS | {"encoding": "cp1252"}, "encoding"),
        ("Messungen;;\n" + GERMAN, OPTIONS, "skiprows"),
        (GERMAN.replace("52,5", "k. A."), OPTIONS, "'k. A.' in row 2.*na_values"),
        (GERMAN.replace("52,5", ""), OPTIONS, "'Länge' has a missing value in row 2"),
        (GERMAN.replace("52,5", "-999"), OPTIONS, "-999 in row 2"),
        (GERMAN + "Esel;40;5.000\n", OPTIONS, "'Esel' in row 3"),
        (GERMAN.replace(";", "; ") + "Zügel; ; \n", OPTIONS, "skipinitialspace"),
        ("Art;Länge;Masse\nAdélie;;3.500\n", OPTIONS, "'Länge' is empty"),
        (GERMAN.splitlines()[0], OPTIONS, "empty"),
    ],
)
def test_a_file_read_wrongly_names_the_cause(text, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        read(text, options)


def test_a_numeric_target_is_scaled():
    _, y = rlm.from_table({"a": [0, 1], "b": [10, 25]}, {"a": (0, 1)}, "b", target_range=(10, 30))
    assert y.tolist() == [-1, 0.5]


FEATURES = {"Alter": (0, 100), "Ort": {"Bonn", "Köln", "Aachen"}}
ENCODING = rlm.Encoding(FEATURES, "Antwort", classes=("nein", "ja"))
PEOPLE = {"Alter": [30, 50, 70], "Ort": ["Köln", "Aachen", "Bonn"], "Antwort": ["ja", "nein", "ja"]}
PEOPLE_X = np.array([[-0.4, 0, 0, 1, 1], [0, 1, 0, 0, 1], [0.4, 0, 1, 0, 1]]) / np.sqrt(3)
PEOPLE_CSV = "Alter;Ort;Antwort\n30;Köln;ja\n50;Aachen;nein\n70;Bonn;ja\n"
FRAME = pd.DataFrame(PEOPLE, index=[7, 0, 3])
TABLES = {
    "lists": PEOPLE,
    "arrays": {name: np.array(cells) for name, cells in PEOPLE.items()},
    "pandas": FRAME,
    "repeated index": FRAME.set_axis([0, 0, 0]),
    "pandas categories": FRAME.astype("category"),
    "pandas nullable": FRAME.convert_dtypes(),
    "polars": pl.DataFrame(PEOPLE),
    "polars categories": pl.DataFrame(PEOPLE, schema_overrides={"Ort": pl.Categorical}),
    **{orient: FRAME.to_dict(orient) for orient in ("dict", "series", "records")},
    "other case": {"ANTWORT": ["Ja", "NEIN", "ja"], " ort": ["KÖLN", "aachen", "Bonn "]}
    | {"alter": [30, 50, 70]},
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_kind_of_table_gives_the_values(table):
    shorthand = rlm.from_table(table, FEATURES, "Antwort", classes=("nein", "ja"))
    for X, y in shorthand, (ENCODING.encode(table), ENCODING.labels(table)):
        assert np.allclose(X, PEOPLE_X)
        assert y.tolist() == [1, -1, 1]


@pytest.mark.parametrize(
    "new",
    [
        {"Ort": "Köln", "Alter": 30},
        [{"Ort": "Köln", "Alter": 30}],
        FRAME.iloc[0],
        pl.DataFrame(PEOPLE).drop("Antwort").head(1),
        ENCODING.parse_csv("Ort,Alter\nKöln,30"),
    ],
)
def test_a_new_row_needs_no_target_and_no_other_rows(new):
    assert ENCODING.encode(new) == pytest.approx(PEOPLE_X[:1])


def test_the_corners_have_norm_one():
    corners = {"Alter": [0, 100, 0], "Ort": ["Bonn", "Köln", "Aachen"]}
    assert np.linalg.norm(ENCODING.encode(corners), axis=1) == pytest.approx(1)


def test_decode_gives_names_and_units_even_after_pickling():
    grams = rlm.Encoding(FEATURES, "Masse", target_range=(2500, 6500))
    assert pickle.loads(pickle.dumps(grams)).decode([-0.48, 1.5]) == pytest.approx([3540, 7500])
    assert ENCODING.decode([-1, 0, 0.2]).tolist() == ["nein", "ja", "ja"]


def test_later_changes_to_the_description_do_not_reach_the_encoding():
    places = {"Bonn", "Köln", "Aachen"}
    encoding = rlm.Encoding({"Alter": (0, 100), "Ort": places}, "Antwort", classes=("nein", "ja"))
    places.add("Berlin")
    assert encoding.encode(PEOPLE) == pytest.approx(PEOPLE_X)


def test_case_counts_where_it_alone_tells_names_apart():
    encoding = rlm.Encoding({"t": (0, 2), "T": (0, 2)}, "Gen", classes=("a", "A"))
    table = {"T": [0, 2], "t": [1, 1], "GEN": ["A", "a"]}
    assert encoding.encode(table) * np.sqrt(3) == pytest.approx(np.array([[0, -1, 1], [0, 1, 1]]))
    assert encoding.labels(table).tolist() == [1, -1]
    with pytest.raises(ValueError, match="no column 't'"):
        encoding.encode({"T": [0]})


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (PEOPLE | {"Ort": ["Köln", "Ulm", "Bonn"]}, "'Ort' has 'Ulm' in row 2.*Aachen"),
        (PEOPLE | {"Alter": PEOPLE["Ort"]}, "set of categories"),
        (PEOPLE | {"Alter": [30, 50]}, "lengths differ"),
        (pl.DataFrame(PEOPLE | {"Alter": [30, None, 70]}), "missing value in row 2"),
        ({"ALTER": [1], "alter": [2], "Ort": ["Bonn"]}, "2 columns named 'Alter'"),
        ({"Alter": FRAME["Alter"], "Ort": FRAME["Ort"][::-1]}, "same order"),
        ({"Alter": {0: 30, 1: 50}, "Ort": {1: "Bonn", 2: "Köln"}}, "same rows"),
        ({"Alter": FRAME["Alter"].drop(7), "Ort": FRAME["Ort"].drop(3)}, "row 0 where 'Ort' has 7"),
        (FRAME.to_dict("index"), "no column 'Alter'"),
        (FRAME.to_numpy(), "must be a data frame"),
    ],
)
def test_a_doubtful_table_is_refused(table, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ENCODING.encode(table)


@pytest.mark.parametrize(
    ("features", "classes", "message"),
    [
        ({"Ort": ["Bonn", "Köln"]}, ("a", "b"), "categories go in a set"),
        ({"Note": [1, 2, 3]}, ("a", "b"), "categories go in a set"),
        ({"Ort": set()}, ("a", "b"), "not blank"),
        (FEATURES, (None, "Some"), "not blank"),
        (FEATURES, ("a", "a "), "different"),
        (FEATURES, {"a", "b"}, "tuple of two"),
        (FEATURES, None, "either classes"),
    ],
)
def test_a_doubtful_description_is_refused(features, classes, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rlm.Encoding(features, "Antwort", classes=classes)


@pytest.mark.parametrize("word", ["None", "NA", "null", "n/a"])
@pytest.mark.parametrize("as_target", [True, False])
def test_a_value_that_pandas_reads_as_a_gap_does_not_vanish(word, as_target):
    text = f"x,kind\n0,{word}\n1,Some\n"
    arguments = {"features": {"x": (0, 1)}, "target": "kind", "classes": (word, "Some")}
    if not as_target:
        arguments = {"features": {"kind": {word, "Some"}}, "target": "x", "classes": (0, 1)}
    with pytest.raises(ValueError, match=f"no '{word}'.*keep_default_na=False"):
        rlm.from_table(pd.read_csv(io.StringIO(text)), **arguments, drop_missing=True)
    as_advised = pd.read_csv(io.StringIO(text), keep_default_na=False, na_values=[""])
    for table in as_advised, rlm.Encoding(**arguments).parse_csv(text):
        assert rlm.from_table(table, **arguments, drop_missing=True)[1].tolist() == [-1, 1]


@pytest.mark.parametrize(
    "text",
    [
        PEOPLE_CSV,
        PEOPLE_CSV.upper(),
        PEOPLE_CSV.replace(";", "\t").replace("\n", "\r\n"),
        PEOPLE_CSV.replace(";", ", ").replace("Bonn", '"Bonn"'),
        "Umfrage, Mai\n\n" + PEOPLE_CSV + ";;\n\n",
        PEOPLE_CSV.replace("\n", ";\n"),
        PEOPLE_CSV.replace("\n", ";\n", 1),
        PEOPLE_CSV.replace("\n", ";\n").replace(";\n", "\n", 1),
        PEOPLE_CSV.replace("\n", ";\n").replace(";\n", "\n", 1).replace(";", ","),
        PEOPLE_CSV.replace("Antwort", "Antwort;Notiz").replace("nein", "nein;krank"),
        PEOPLE_CSV.replace("Antwort", "Antwort;Notiz").replace("nein", 'nein;"\n1;2;3\n"'),
        PEOPLE_CSV.replace("Antwort", "Antwort;Notiz").replace("nein", 'nein;"a\n---\nb"'),
        "\ufeff" + PEOPLE_CSV.replace("Alter", '"Alter"'),
        '"Wohnen" im Mai\nAus der Reihe "Stadt; Land"\n' + PEOPLE_CSV,
        PEOPLE_CSV + '__________\n"Zensus" 2022, vorläufig\n© Amt; 2024\n',
        PEOPLE_CSV + "\n-----;;\nQuelle: Amt;;\n=====\n",
        PEOPLE_CSV.replace("0;", "0 Jahre;"),
    ],
)
def test_the_same_file_gives_the_same_result(text):
    table = ENCODING.parse_csv(text)
    assert ENCODING.encode(table) == pytest.approx(PEOPLE_X)
    assert ENCODING.labels(table).tolist() == [1, -1, 1]


MASS = rlm.Encoding({"Masse": (0, 5000)}, "Art", classes=("a", "b"))


@pytest.mark.parametrize(
    ("cell", "marks"),
    [
        *((cell, {"decimal": ",", "thousands": "."}) for cell in ("3.5", "12.25", "0.125")),
        *((cell, {"thousands": ","}) for cell in ("3,5", "12,25", "1234,567")),
        ("3.125", {"decimal": ","}),
        *((cell, {}) for cell in ("3,5", "1_000", "nan", "(12)", "12-", "<12", "1 bis 2", "--1")),
    ],
)
def test_no_mark_is_dropped_from_a_number(cell, marks):
    with pytest.raises(ValueError, match=f"'{re.escape(cell)}' in row 2.*decimal="):
        MASS.parse_csv(f"Art;Masse\na;{cell}", **marks)


def test_decimal_points_between_semicolons():
    assert MASS.parse_csv("Art;Masse\na;3.5\nb;12.25")["Masse"] == {2: 3.5, 3: 12.25}


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    text = 'Titel\nArt;Masse;Notiz\na;1;"zwei\nZeilen"\n\nb;k. A.;\nb;3;\n'
    table = MASS.parse_csv(text, missing=["k. A."])
    assert MASS.complete(table) == {"Masse": {3: 1, 6: 3}, "Art": {3: "a", 6: "b"}}
    with pytest.raises(ValueError, match="missing value in row 5"):
        MASS.encode(table)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Art,Masse,Notiz\na,3,5,\n", "row 2 has 4 cells"),
        ("Art,Masse,Notiz\na,3,\nb,3,5,\n", "row 3 has 4 cells"),
        ("Art;Masse\na;3;5\nb;4;5\n", "row 2 has 3 cells"),
        ("Nr;Art;Masse\n1;a;3\n2,b,4\n", "row 3 has 1 cells"),
        ("Nr;Art;Masse\n1;a;3\n-----\n2;b;4\n", "row 4 holds data below the rule in row 3"),
        ('Art;Masse\n"a;1\nb;2\n', "quotation marks in row 2"),
        ('Masse;Ort;Art\n1;Bonn;a\n2;";a\n3;";b\n', 'row 3 has a lone "'),
        ('Masse;Ort;Art\n1;Bonn;a\n2; " ;a\n3;Ulm;a\n4; ";b\n', 'row 3 has a lone "'),
        ('Ort,Masse,Art\nBonn,1,a\n",2,a\n",3,b\n', 'row 3 has a lone "'),
        ('Masse\tArt\tOrt\r\n1\ta\tBonn\r\n2\ta\t"\r\n3\tb\t"\r\n', 'row 3 has a lone "'),
        ('Ort;Tag;Masse;Art;Notiz\nBonn;1;2;a;\n";";3;b;\n', 'row 3 has a lone "'),
        ('Masse;Ort;Art\n1;Bonn;a\n2;";a\n3;Ulm;b\n', "quotation marks in row 3"),
        ("Art;Masse\na;1 g\nb;2 g\na;1 kg\n", "mixes units: '1 g' in row 2, '1 kg' in row 4"),
        ("Art;Masse\na;900\nb;2k\n", "mixes units"),
        ("Sorte;Gewicht\na;1\n", "no header with any of"),
        ("daten.csv", "a file's content"),
    ],
)
def test_a_broken_file_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        MASS.parse_csv(text)


def test_the_full_file_agrees_with_pandas_and_with_the_english_one():
    text = rlm.datasets.german_text()
    encoding = rlm.Encoding({"Schnabellänge": (30, 60)}, "Masse", target_range=(2500, 6500))
    ours = encoding.complete(encoding.parse_csv(text, decimal=","))
    theirs = encoding.complete(pd.read_csv(io.StringIO(text), sep=";", decimal=","))
    for table in ours, theirs:
        assert [*table["Schnabellänge"].values()] == rlm.datasets.penguins()["bill_length_mm"]
        assert [*table["Masse"].values()] == rlm.datasets.penguins()["body_mass_g"]


def masses(*cells, **options):
    text = "Art;Masse\n" + "".join(f"a;{cell}\n" for cell in cells)
    return [*MASS.parse_csv(text, **options)["Masse"].values()]


@pytest.mark.parametrize("gap", ["-999", "-999,0", "-999.0", -999, -999.0, "−999"])
def test_a_number_that_marks_a_gap_is_compared_by_value(gap):
    cells = "-999", "-999,0", "-9,99e2", "-999 g", "999 g"
    assert masses(*cells, decimal=",", thousands=".", missing=[gap]) == [None] * 4 + [999]


def test_gaps_are_declared_by_column_where_their_mark_is_also_a_class():
    encoding = rlm.Encoding({"BMI": (0, 70), "Kinder": (0, 20)}, "krank", classes=(0, 1))
    text = "BMI,Kinder,krank\n0.0,1,1\n30,0,0\n"
    table = encoding.parse_csv(text, missing={"BMI": ["0"]})
    assert encoding.complete(table) == {"BMI": {3: 30}, "Kinder": {3: 0}, "krank": {3: "0"}}
    for gap in "0", "0.0", 0:
        with pytest.raises(ValueError, match="remove the value '0' of column 'krank'.*by column"):
            encoding.parse_csv(text, missing=[gap])
    with pytest.raises(ValueError, match="missing names {'BIM'}"):
        encoding.parse_csv(text, missing={"BIM": ["0"]})
    with pytest.raises(TypeError, match="list of texts"):
        encoding.parse_csv(text, missing={"BMI": "0"})
    with pytest.raises(ValueError, match="remove the value 'Bonn'"):
        ENCODING.parse_csv(PEOPLE_CSV, missing=["Bonn"])


@pytest.mark.parametrize("decimal", ".,")
def test_numbers_among_the_categories_are_compared_by_value_and_sorted_as_text(decimal):
    encoding = rlm.Encoding({"Deck": {1, 2, 10, "2a"}}, "y", classes=(-1, 1))
    text = "Deck;y\n1.0;+1\n10;-1.0\n02;1\n2a;−1\n".replace(".", decimal)
    table = encoding.parse_csv(text, decimal=decimal)
    assert encoding.encode(table).argmax(axis=1).tolist() == [0, 1, 2, 3]
    assert encoding.labels(table).tolist() == [1, -1, 1, -1]


@pytest.mark.parametrize(("categories", "cell"), [({"1.1", "1.2"}, "1.10"), ({1, 2}, "2b")])
def test_a_code_is_no_number(categories, cell):
    encoding = rlm.Encoding({"Code": categories}, "y", classes=(0, 1))
    with pytest.raises(ValueError, match=f"has '{cell}' in row 2"):
        encoding.encode(encoding.parse_csv(f"Code\n{cell}"))


@pytest.mark.parametrize(
    "cells",
    [
        ("1.694,75 €", "-2\xa0€"),
        ("€ 1694,75", "-€2"),
        ("$1.694,75", "$-2"),
        ("1694,75m²", "−2 m²"),
        ("1694,75 €/m²", "-2€/m²"),
        ("1694,75 EUR", "-2e0 EUR"),
    ],
)
def test_one_unit_throughout_a_column(cells):
    assert masses(*cells, "", decimal=",", thousands=".") == [1694.75, -2, None]


def test_any_space_separates_thousands():
    assert masses("3 750", "3\xa0750", "3\u202f750", thousands=" ") == [3750] * 3


def test_a_header_cell_may_be_wrapped():
    encoding = rlm.Encoding({"Masse in g": (0, 9)}, "Art", classes=("a", "b"))
    assert encoding.parse_csv('Art;"Masse \r\nin g"\r\na;3')["Masse in g"] == {2: 3}


def test_a_pasted_table_starts_in_row_one():
    assert MASS.parse_csv("\nArt;Masse\na;3\n")["Masse"] == {2: 3}
    assert MASS.parse_csv(";\nArt;Masse\na;3\n")["Masse"] == {3: 3}


@pytest.mark.parametrize("header", ["Alter;Ort", "Alter;Ort;Antwort"])
def test_new_rows_with_a_gap_are_completed_as_encode_advises(header):
    new = ENCODING.parse_csv(header + "\n;Bonn\n30;Köln\n")
    with pytest.raises(ValueError, match="row 2.*complete"):
        ENCODING.encode(new)
    assert ENCODING.encode(ENCODING.complete(new)) == pytest.approx(PEOPLE_X[:1])
    with pytest.raises(ValueError, match="'Antwort'"):
        ENCODING.labels(ENCODING.complete(new))


@pytest.mark.parametrize(
    ("classes", "labels"),
    [
        *(((1, 2), labels) for labels in ([1, 1], [1], [1, 2], [2.0, 1.0], pd.Series([1, 1]))),
        *((("a", "b"), codes) for codes in ([0, 1, 1], [0], [False, True], [0.0, 0.0])),
        ((1, -1), [-1, 1]),
        ((-2, -1), [-1]),
        ((3, 5), [3.0]),
        ((True, False), [True]),
    ],
)
def test_decode_refuses_what_may_be_a_label_of_the_other_class(classes, labels):
    with pytest.raises(ValueError, match=r"may be the labels.*in row \d"):
        rlm.Encoding(FEATURES, "y", classes=classes).decode(labels)


@pytest.mark.parametrize("classes", [(1, 2), (1, -1), (0, 1), (True, False)])
def test_decode_takes_all_that_a_fit_predicts(classes):
    encoding = rlm.Encoding(FEATURES, "y", classes=classes)
    fit = rlm.Learner(rlm.Hinge(), rlm.L2(1)).fit([-1, 1], [-1, 1])
    assert encoding.decode(fit.predict([2, 3])).tolist() == [classes[1]] * 2
    assert encoding.decode(fit.predict([-2, 3])).tolist() == [*classes]
