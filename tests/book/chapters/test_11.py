"""Chapter 11 as a template: one cell is rewritten, and scikit-learn says what must follow."""

import json
from unittest.mock import patch

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.svm import LinearSVC

import rlmlib as rlm
from booktools import ROOT
from booktools.run import run
from rlmbook.drawings.own_data import progress_bar, readable
from rlmbook.errors import Advice, Aftermath, explanation
from rlmbook.figures import Explorer

STEM = "11_eigene_daten"
CELLS = json.loads((ROOT / "chapters" / f"{STEM}.ipynb").read_bytes())["cells"]
CODE = {cell["id"]: "".join(cell["source"]) for cell in CELLS if cell["cell_type"] == "code"}
DESCRIPTION = CODE["cell-6"]
# The cells for scikit-learn are slow, so only the test of the regression runs them.
WITHOUT_SKLEARN = {CODE[name]: "" for name in ("pipeline", "cell-20")}


def with_own_file(tmp_path, content, encoding, description, skipped=WITHOUT_SKLEARN):
    (path := tmp_path / "daten.csv").write_text(content, encoding=encoding)
    reading = f"text = read_text(Path({str(path)!r}))\n"
    return run(STEM, {DESCRIPTION: reading + description, **skipped})


def test_a_regression_from_a_german_file_with_a_title_a_gap_and_a_category(tmp_path):
    data, target = load_diabetes(return_X_y=True, scaled=False)
    sex, bmi, pressure = data[:, 1:4].T
    lines = [
        f"{'Männer' if s == 1 else 'frauen'};{b};{p};{t:.0f}".replace(".", ",")
        for s, b, p, t in zip(sex, bmi, pressure, target, strict=True)
    ]
    content = "\n".join(["Studie", "GRUPPE;BMI;Blutdruck;Verlauf", "Männer;k. A.;90;100", *lines])
    names, printed, figures = with_own_file(
        tmp_path,
        content,
        "cp1252",
        """spelling = dict(decimal=",", missing=["k. A."])
features = {"Gruppe": {"Frauen", "Männer"}, "BMI": (10, 50), "Blutdruck": (50, 150)}
encoding = rlm.Encoding(features, "Verlauf", target_range=(0, 400))
tolerance = 100
new_rows = [{"Gruppe": "Frauen", "BMI": 40, "Blutdruck": 75}]""",
        skipped={},
    )
    X = np.c_[sex == 2, sex == 1, (bmi - 30) / 20, (pressure - 100) / 50, 0 * sex + 1] / 2
    y, S, V, alphas = target / 200 - 1, names["S"], names["V"], np.array(names["alphas"])
    peer = RidgeCV(alphas * (len(S) - 1), fit_intercept=False, store_cv_results=True)
    unseen = peer.fit(X[S], y[S]).cv_results_
    k = unseen.mean(axis=0).argmin()
    ridge = Ridge(alphas[k] * len(S), fit_intercept=False).fit(X[S], y[S])
    influence = unseen[:, k] - (ridge.predict(X[S]) - y[S]) ** 2
    missed = np.mean(abs(200 * ridge.predict(X[V]) + 200 - target[V]) > 100)

    assert "weggelassen: 3 \n" in printed
    assert "„Verlauf“ weicht um mehr als 100 ab" in printed
    assert names["best"] == alphas[k]
    top = f"{influence.max():.3g}".replace(".", ",")
    assert f"Zeile {S[influence.argmax()] + 4}, Einfluss {top}:" in printed
    assert names["guarantee"] == pytest.approx(missed + np.sqrt(np.log(20) / (2 * 147)))
    assert names["predicted"] == pytest.approx(
        200 * ridge.predict([[0.5, 0, 0.25, -0.25, 0.5]]) + 200
    )
    left, right = figures[1].curves()
    assert left["ohne sie gelernt"][:, 1] == pytest.approx(unseen.mean(axis=0))
    assert right["am größten"][0] == pytest.approx([S[influence.argmax()] + 4, influence.max()])


def test_two_classes_from_an_english_file(tmp_path):
    data, benign = load_breast_cancer(return_X_y=True)
    radius, texture = data[:, 20:22].T
    lines = [
        f"{r},{t},{'None' if b else 'Some'}"
        for r, t, b in zip(radius, texture, benign, strict=True)
    ]
    names, printed, _ = with_own_file(
        tmp_path,
        "\n".join(["radius,texture,finding", *lines]),
        "utf-8-sig",
        """spelling = dict(decimal=".")
features = {"radius": (0, 40), "texture": (0, 60)}
encoding = rlm.Encoding(features, "finding", classes=("None", "Some"))
new_rows = [{"radius": 10, "texture": 20}, {"radius": 30, "texture": 30}]""",
    )
    X = np.c_[radius / 20 - 1, texture / 30 - 1, 0 * radius + 1] / np.sqrt(3)
    y, S, V = 1 - 2 * benign, names["S"], names["V"]
    C = 1 / (2 * names["best"] * len(S))
    svm = LinearSVC(
        C=C, loss="hinge", fit_intercept=False, tol=1e-8, max_iter=10**7, random_state=0
    )
    missed = 1 - svm.fit(X[S], y[S]).score(X[V], y[V])

    assert "569 vollständige Zeilen" in printed
    assert names["fit"].w == pytest.approx(svm.coef_[0], abs=1e-3)
    guarantee = 100 * (missed + np.sqrt(np.log(20) / (2 * 189)))
    assert f"höchstens {round(guarantee, 1):g} %".replace(".", ",") in printed
    assert names["guarantee"] < names["constant"]
    assert "finding: None\nfinding: Some" in printed


def test_decimal_points_need_no_edit_and_the_first_rows_show_what_was_understood():
    edit = {"german_text()": 'german_text().replace(",", ".").replace(";181;", ";1.81E+02;")'}
    printed = run(STEM, edit | WITHOUT_SKLEARN).printed
    assert printed.startswith("Zeile 2:\nArt = Adélie; Schnabellänge = 39,1; Schnabelhöhe = 18,7;")
    assert (
        "Flossenlänge = 181;" in printed
        and "Zeile 5:\nArt = Adélie; Schnabellänge fehlt" in printed
    )


def test_the_invited_regression_predicts_grams():
    classes = '"Geschlecht", classes=("weiblich", "männlich")'
    names = run(STEM, {classes: '"Masse", target_range=(2000, 7000)', **WITHOUT_SKLEARN}).names
    assert names["guarantee"] < names["constant"] / 2
    assert 0.17 < names["guarantee"] <= 0.18  # as the Auflösung says, also for half the tolerance
    names["tolerance"] = 250
    exec(CODE["guarantee"], names)
    assert 0.43 < names["guarantee"] <= 0.44
    # Male Adélie penguins weigh 4043 g on average, and female Gentoo penguins 4680 g.
    assert names["predicted"] == pytest.approx([4043, 4680], abs=250)


def test_the_invited_typo_comes_first():
    typo = '\ntext = text.replace("39,5;17,4", "59,5;17,4")'
    names, printed, _ = run(STEM, {DESCRIPTION: DESCRIPTION + typo, **WITHOUT_SKLEARN})
    first = next(line for line in printed.splitlines() if "Einfluss" in line)
    assert first.startswith("Zeile 3, Einfluss 2,19")
    second, largest = np.sort(names["influence"])[-2:]
    assert largest > 3 * second


def test_the_form_as_shipped_does_not_take_thousands_for_decimals():
    names = {"forget_results": lambda: None, "rlm": rlm}
    exec(DESCRIPTION, names)
    encoding = rlm.Encoding({"a": (0, 10000)}, "y", target_range=(0, 10000))
    with pytest.raises(ValueError, match="'3,750' in row 2, which can mean 3.75 or 3750"):
        encoding.parse_csv("a;y\n3,750;2,500\n950;9,000", **names["spelling"])


def test_the_figures_follow_loss_alpha_and_m():
    edits = {
        "rlm.Hinge() if": "rlm.Logistic() if",
        "[1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1]": "[0.02, 1000]",
        "len(y) // 3": "len(y) - 50",
    }
    scaling, influence = run(STEM, edits | WITHOUT_SKLEARN).figures
    left, right = influence.curves()
    assert left["ohne sie gelernt"][-1] == pytest.approx([1000, np.log(2)], abs=1e-3)
    assert right[r"Schranke $\delta(m)$"][:, 1] == pytest.approx(1 / (0.02 * 50))
    for position in scaling.positions():
        scene = scaling.scene(**scaling.parameters(position))
        line = next(mark for mark in scene.marks[0] if mark.label == "$h_S$")
        assert scene.views[0].edge_markers(line) == []


def test_no_row_is_called_influential_where_each_has_many_twins(tmp_path):
    # In each group three quarters agree, so the hinge loss puts its score at ±1, with any row less.
    lines = 30 * ["Frau;ja", "Mann;nein"] * 3 + 30 * ["Frau;nein", "Mann;ja"]
    _, printed, figures = with_own_file(
        tmp_path,
        "\n".join(["Person;gerettet", *lines]),
        "utf-8",
        """spelling = {}
encoding = rlm.Encoding({"Person": {"Frau", "Mann"}}, "gerettet", classes=("nein", "ja"))
new_rows = [{"Person": "Frau"}]""",
    )
    assert "Keine Zeile hat einen messbaren Einfluss" in printed and ", Einfluss" not in printed
    assert "am größten" not in figures[1].curves()[1]


@pytest.mark.filterwarnings("error")
def test_two_equally_frequent_classes_have_a_constant_prediction():
    edits = {
        "loss = rlm.Hinge()": "S = np.r_[S[y[S] > 0][:9], S[y[S] < 0][:9]]\nloss = rlm.Hinge()"
    }
    names = run(STEM, edits | WITHOUT_SKLEARN).names
    assert names["constant"] == np.mean(names["y"][names["V"]] < 0)


def test_a_guarantee_above_one_is_none(tmp_path):
    _, printed, _ = with_own_file(
        tmp_path,
        "\n".join(["Fläche;Miete", *(f"{area};{area**2},75 €" for area in range(20, 32))]),
        "utf-8",
        """spelling = dict(decimal=",")
encoding = rlm.Encoding({"Fläche": (0, 100)}, "Miete", target_range=(0, 2000))
tolerance = 0.001
new_rows = [{"Fläche": 25}]""",
    )
    assert "mit Sicherheit 95 %: keine Garantie" in printed and "höchstens" not in printed


def test_no_step_shows_the_old_table_when_a_new_one_fails(capsys):
    names, ids = run(STEM, WITHOUT_SKLEARN).names, [*CODE]
    before = dict(names)
    for fault in (
        ("path = None", 'path = "fehlt.csv"'),
        ("decimal=None", 'decimal="."'),
        ("(25, 65)", "(40, 65)"),
    ):
        names.update(before)
        with pytest.raises((OSError, ValueError)):
            for source in DESCRIPTION.replace(*fault), CODE["cell-8"], CODE["cell-11"]:
                exec(source, names)
        for name in ids[ids.index("cell-15") : ids.index("pins")]:
            with patch.object(Explorer, "show"), pytest.raises(NameError):
                exec(CODE[name], names)
        assert capsys.readouterr().out == ""


def test_the_progress_bar_grows_with_the_work_and_always_ends_alike(capsys):
    progress = progress_bar(width=10)
    for done, dots in (0, 0), (35, 3), (35, 0), (99, 6), (100, 1):
        progress(done, 100)
        assert capsys.readouterr().out == "·" * dots


def test_a_printed_number_has_no_point():
    assert readable(np.float64(851.088), digits=5) == "851,09"
    assert [*map(readable, [3.125, 1234567.0, "3.1a"])] == ["3,125", "1234567", "3.1a"]


GRADES = """spelling = {{}}
encoding = rlm.Encoding({{"Punkte": (0, 100)}}, "Note", target_range={limits})
tolerance = {tolerance}
new_rows = [{{"Punkte": 50}}]"""


def with_grades(tmp_path, tolerance, m=60, limits=(1, 5)):
    """The grade is linear in the points, up to an error of 0.001."""
    lines = [f"{k};{5 - k / 25 - k % 3 / 1000:.4f}" for k in range(m)]
    description = GRADES.format(tolerance=tolerance, limits=limits)
    return with_own_file(tmp_path, "\n".join(["Punkte;Note", *lines]), "utf-8", description)


def test_a_regression_that_fits_well_shows_its_influences(tmp_path):
    names, printed, figures = with_grades(tmp_path, tolerance=None)
    influence = names["influence"]
    assert names["bound"](names["best"]) > 1e12 * influence.max()
    _, right = figures[1].curves()
    assert len(right["gemessen"]) == np.sum(influence > influence.max() / 100) > 10
    scene = figures[1].scene()
    measured = next(mark for mark in scene.marks[1] if mark.label == "gemessen")
    assert np.ptp(scene.views[1].shares(measured.points, measured.across)[:, 1]) > 1 / 3
    assert "um mehr als 0,4 ab" in printed
    assert "sagt hier nichts" in printed


def test_a_tolerance_that_nothing_can_miss_is_no_success(tmp_path):
    with pytest.raises(Advice, match="tolerance = 500 .* kleineren Wert"):
        with_grades(tmp_path, tolerance=500)
    printed = with_grades(tmp_path, tolerance=10, limits=(0, 100)).printed
    assert "tolerance ist für deine Daten zu groß" in printed


def test_a_table_needs_three_rows(tmp_path):
    with pytest.raises(Advice, match="mindestens 3 .* nur 2"):
        with_grades(tmp_path, tolerance=None, m=2)
    assert "Note: " in with_grades(tmp_path, tolerance=None, m=3).printed


def test_a_model_that_knows_only_the_common_class_is_called_so(tmp_path):
    # At each age nine in ten are healthy, so the hinge loss is least where every score is −1.
    lines = [f"{age};{'nein' if k else 'ja'}" for age in (20, 40, 60) for k in range(10)] * 6
    names, printed, _ = with_own_file(
        tmp_path,
        "\n".join(["Alter;krank", *lines]),
        "utf-8",
        """spelling = {}
encoding = rlm.Encoding({"Alter": (0, 100)}, "krank", classes=("nein", "ja"))
new_rows = [{"Alter": 30}]""",
    )
    ill = np.sum(names["y"][names["V"]] > 0)
    assert "immer die häufigere Klasse „nein“" in printed
    assert "nicht besser als immer dieselbe Vorhersage" in printed
    assert f"{ill} Zeilen der seltenen Klasse „ja“ in V erkennt das Modell 0." in printed


def test_a_useful_model_and_a_useful_bound_get_no_such_words():
    edit = {"[1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1]": "[0.001]"}  # δ = 4.5, and 1 + 1/√α = 32.6
    printed = run(STEM, edit | WITHOUT_SKLEARN).printed
    assert not any(words in printed for words in ("sagt hier nichts", "häufigere", "nicht besser"))


def test_a_misspelt_target_is_named_beside_the_files_columns():
    with pytest.raises(ValueError) as refusal:
        run(STEM, {'target="Geschlecht", classes': 'target="Sex", classes'})
    assert "keine Spalte „Sex“" in explanation(refusal.value)
    assert "„Geschlecht“" in explanation(refusal.value)


def test_a_refused_table_is_the_only_error():
    names, aftermath, errors = {}, Aftermath(), []
    for name in list(CODE)[: list(CODE).index("pins")]:
        source = CODE[name].replace('thousands=""', 'thousands=","')
        aftermath.begin(source)
        try:
            with patch.object(Explorer, "show"):
                exec(source, names)
        except Exception as error:
            errors += [] if aftermath.note(error) else [name]
            aftermath.fail(source)
    assert errors == ["cell-8"]
