"""A table gives its clean result or, where two readings fit, a refusal that names the row."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest

import rlmlib as rlm
from rlmlib.tables import TableError

RANGES = {"a": (0, 10000), "b": (0, 10000)}
ENCODING = rlm.Encoding(RANGES, "y", target_range=(0, 10000))


def rows(text, encoding=ENCODING, **options):
    """The complete rows of a file, in which a slash stands for a line break."""
    table = encoding.complete(encoding.parse_csv(text.replace("/", "\n"), **options))
    return [*zip(*(column.values() for column in table.values()), strict=True)]


@pytest.mark.parametrize("below", ["7;8;/9;9;", ";;9", "7;8;9/Quelle: Amt", "7,5;;", "Summe;7;9"])
def test_no_data_vanishes_below_a_rule(below):
    with pytest.raises(ValueError, match="row 5 holds data below the rule in row 4"):
        rows(f"a;b;y/1;2;3/4;5;6/-----/{below}")


def test_a_row_of_dashes_for_gaps_is_no_rule():
    assert rows("a;b;y/1;2;3/-;-;-/4;5;6", missing=["-"]) == [(1, 2, 3), (4, 5, 6)]


@pytest.mark.parametrize(
    "summary",
    [
        "Summe;7;9;11",
        ";7;9;11",
        "alle drei;7;9;11",
        "Mittel;2.33;3;3.67",
        "M;2.3;3.0;3.7",
        "beides;7;3;11",
        "Median;2;2;3",
        "GESAMT:;70;90;110",
        "S;7;9;11/M;2.33;3;3.67",
        "S;7;9;11/Quelle;;;",
    ],
)
def test_a_row_that_sums_up_the_others_is_no_example(summary):
    text = f"Name;a;b;y/p;1;2;3/q;4;5;6/r;2;2;2/{summary}".replace("/", "\n")
    with pytest.raises(ValueError, match="row 5 (is called|holds the sums or means)"):
        ENCODING.parse_csv(text)
    for index_col in None, "Name":
        frame = pd.read_csv(io.StringIO(text), sep=";", index_col=index_col)
        with pytest.raises(ValueError, match="row 4 (is called|holds the sums or means)"):
            rlm.from_table(frame, RANGES, "y", target_range=(0, 10000), drop_missing=True)


def test_totals_on_top_and_between_groups():
    with pytest.raises(ValueError, match="row 2 holds the sums"):
        rows("Land;a;b;y/Bund;7;9;11/p;1;2;3/q;4;5;6/r;2;2;2")
    with pytest.raises(ValueError, match="row 3 is called 'Zwischensumme'"):
        rows("Name;a;b;y/p;1;2;3/Zwischensumme;1;2;3/q;4;5;6")
    frame = pd.DataFrame({"a": [1, 4], "b": [2, 5]})
    frame.loc["Total"] = frame.sum()
    with pytest.raises(ValueError, match="row 3 is called 'Total'"):
        ENCODING.encode(frame)


def test_totals_with_a_gap_are_left_out_like_any_such_row():
    encoding = rlm.Encoding(RANGES, "y", classes=("u", "v"))
    assert len(rows("Name;a;b;y/p;1;2;u/q;4;5;v/r;2;2;u/Summe;7;9;", encoding)) == 3


def test_ordinary_rows_are_not_taken_for_totals():
    assert len(rows("Film;a;b;y/Total Recall;1;2;3/Mean Girls;4;5;6")) == 2
    assert (
        len(
            rlm.from_table(dict(a=range(4), b=range(4)), {"a": (0, 9)}, "b", target_range=(0, 9))[1]
        )
        == 4
    )
    rng = np.random.default_rng(0)
    for m in rng.integers(10, 60, size=30):
        for values in rng.integers(1, 6, (m, 3)), rng.poisson(0.1, (m, 3)), rng.random((m, 3)):
            assert len(ENCODING.complete(dict(zip("aby", values.T, strict=True)))["y"]) == m


@pytest.mark.parametrize(
    "text",
    [
        "a;b;y;Jahr/1;2;3;2020/4;6;2021/7;8;9;2022",
        "a;b;y;Jahr;/1;2;3;2020;/4;6;2021;/7;8;9;2022;",
        "a;b;y;Jahr;Name;Notiz/1;2;3;2020;p;neu/4;6;2021;q;alt",
        "a;b;y;Jahr/1;2;3;/4;6;2021",
        "Nr;a;b;y/1;1;2;3/4;5;6",
        "a;b;y/1;2;3/4;6",
    ],
)
def test_a_short_row_whose_cells_may_have_slipped_is_refused(text):
    with pytest.raises(ValueError, match=r"row 3 has \d cells, but the header has.*add a ';'"):
        rows(text)


def test_a_short_row_is_read_where_a_cell_fits_no_later_column():
    assert rows("a;b;y;Notiz/1;2;3;neu/4;5;6") == [(1, 2, 3), (4, 5, 6)]
    encoding = rlm.Encoding({"a": (0, 9)}, "krank", classes=("nein", "ja"))
    assert rows("a;Jahr;krank/1;2020;ja/2;2021", encoding) == [(1, "ja")]
    with pytest.raises(ValueError, match="row 3 has 2 cells"):
        rows("a;krank;raucht/1;nein;ja/2;ja", encoding)


@pytest.mark.parametrize(("mark", "other"), [".,", ",."])
def test_a_mark_before_three_digits_needs_a_reason_to_be_decimal(mark, other):
    text = "a;b;y/3.750;1.200;2.500/950;800;9.000".replace(".", mark)
    with pytest.raises(ValueError, match=f"'3{mark}750' in row 2, which can mean 3.75 or 3750"):
        rows(text, decimal=mark, thousands="")
    assert rows(text, decimal=mark, thousands=other)[0] == (3.75, 1.2, 2.5)
    assert rows(text, decimal=other, thousands=mark)[0] == (3750, 1200, 2500)
    assert rows(f"{text}/0{mark}125;1{mark}5;2{mark}25", decimal=mark)[0] == (3.75, 1.2, 2.5)
    with pytest.raises(ValueError, match="column 'b'"):  # one column says nothing about another
        rows(f"{text}/1{mark}5;1;2", decimal=mark)
    small = rlm.Encoding({"a": (0, 999), "b": (0, 999)}, "y", target_range=(0, 999))
    assert rows(text, small, decimal=mark)[0] == (3.75, 1.2, 2.5)


def test_one_number_beyond_the_range_does_not_turn_thousands_into_decimals():
    with pytest.raises(ValueError, match="'3.750' in row 3, which can mean"):
        rows("a;b;y/12.000;1;2/3.750;3;4")


@pytest.mark.parametrize("cell", ["0.5 %", "0.5‰", "5. Mai", "5 May", "0.5k", "$0.5m", "1 Mio. €"])
def test_what_follows_a_number_is_not_dropped_if_it_may_change_it(cell):
    encoding = rlm.Encoding({"a": (0, 1)}, "y", target_range=(0, 9))
    with pytest.raises(ValueError, match="column 'a' holds .* in row 2"):
        rows(f"a;y/{cell};1", encoding)


@pytest.mark.parametrize(
    ("name", "limits", "cell"),
    [("a in %", (0, 1), "0.5 %"), ("a", (0, 100), "0.5%"), ("a (Mio)", (0, 9), "0.5 Mio")],
)
def test_the_name_or_a_range_up_to_100_declares_such_a_unit(name, limits, cell):
    encoding = rlm.Encoding({name: limits}, "y", target_range=(0, 9))
    assert rows(f"{name};y/{cell};1", encoding) == [(0.5, 1)]


@pytest.mark.parametrize("cell", ["1.81E+02", "1,81E+02", "1.810e2", "18,10e1"])
@pytest.mark.parametrize(("decimal", "thousands"), [",.", ".,", (",", ""), (".", ""), (None, "")])
def test_a_mark_before_an_exponent_is_decimal(cell, decimal, thousands):
    assert rows(f"a;b;y/{cell};1;2", decimal=decimal, thousands=thousands) == [(181, 1, 2)]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("3.750 3.75", [3.75, 3.75]),
        ("3,750 0,125", [3.75, 0.125]),
        ("3.750 1.250,5", [3750, 1250.5]),
        ("3,750 1,250.5", [3750, 1250.5]),
        ("1'250.5 7", [1250.5, 7]),
        ("NA 2,5 -9,0", [2.5]),
    ],
)
def test_numbers_may_show_their_own_marks(cells, values):
    text = "a;b;y" + "".join(f"/{cell};1,5;2.5" for cell in cells.split())
    assert rows(text, decimal=None, missing=["NA", -9]) == [(each, 1.5, 2.5) for each in values]


@pytest.mark.parametrize(
    ("cells", "cause", "row"),
    [
        ("950 3,750", "two_readings", 3),
        ("950 3.750", "two_readings", 3),
        ("1,250 3.750", "two_readings", 2),
        ("1,5 2,5 3.5", "other_marks", 4),
        ("1,5 x", "no_number", 3),
    ],
)
def test_no_range_and_no_other_column_chooses_the_marks(cells, cause, row):
    narrow = rlm.Encoding({"a": (0, 1000)}, "y", target_range=(0, 9))
    with pytest.raises(TableError) as refusal:
        rows("a;y" + "".join(f"/{cell};1,5" for cell in cells.split()), narrow, decimal=None)
    error = pickle.loads(pickle.dumps(refusal.value))  # as from a worker of GridSearchCV
    assert (error.cause, error.details["column"], error.details["row"]) == (cause, "a", row)


@pytest.mark.parametrize(
    "text",
    [
        "| a | b | y |/|---|---|---|/| 1 | 2 | 3 |/| 4 | 5 | 6 |",
        "a | b | y/:-- | :-: | --:/1 | 2 | 3/4 | 5 | 6",
        " a | b | y/---+---+---/ 1 | 2 | 3/ 4 | 5 | 6",
        "```csv/a,b,y/1,2,3/4,5,6/```",
    ],
)
def test_a_table_written_for_the_eye_has_one_reading(text):
    assert rows(text) == [(1, 2, 3), (4, 5, 6)]
