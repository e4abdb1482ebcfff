import numpy as np
import pytest

from rlmbook import language, say


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([f"Differenz {1:.3f}, δ = {0.0875:.2e}."], "Differenz 1,000, δ = 8,75e-02."),
        (["w =", (0.5, -1.25, 2)], "w = (0,5; -1,25; 2)"),
        ([np.array([0.5, 1.5]), None], "[0,5 1,5] None"),
        (["Satz 13.8 erlaubt 0.5"], "Satz 13.8 erlaubt 0,5"),
    ],
)
def test_numbers_get_a_decimal_comma(values, shown, capsys):
    say(*values)
    assert capsys.readouterr().out == shown + "\n"


def test_english_keeps_its_points_and_commas(capsys):
    with language.using("en"):
        say("w =", (0.5, -1.25), "for m = 8,000")
    assert capsys.readouterr().out == "w = (0.5, -1.25) for m = 8,000\n"
