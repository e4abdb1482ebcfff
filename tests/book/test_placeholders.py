"""Placeholders write numbers as their author does, in whichever edition they appear."""

from fractions import Fraction

import pytest

from booktools.sources.placeholders import filled
from rlmbook import language


@pytest.mark.parametrize("edition", ["de", "en"])
@pytest.mark.parametrize(
    ("text", "x", "expected"),
    [
        ("«0.05|x»", Fraction(3, 8), "0.375"),
        ("«0{,}05|x»", Fraction(3, 8), "0{,}375"),
        ("«0,05|x»", Fraction(3, 8), "0,375"),
        ("«0.05|x»", Fraction(1, 3), "1/3"),
        ("«0.707|x»", Fraction(1, 3), "0.333"),
        ("«0{,}707|x»", Fraction(1, 3), "0{,}333"),
        ("«1.4142|x»", 3**0.5, "1.7321"),
        ("«5/7|x»", 0.375, "3/8"),
        (r"«\tfrac{5}{7}|x»", -0.375, r"-\tfrac{3}{8}"),
        ("«(0.5, 2)|x»", (0.25, 1.5), "(0.25, 1.5)"),
        ("«(0{,}5; 2)|x»", (0.25, 3), "(0{,}25; 3)"),
        ("«(0.707, 0.707)|x»", (3**0.5, 2**0.5), "(1.73, 1.41)"),
        ("«1|x» and «0.5|x / 2»", 0.5, "0.5 and 0.25"),
        ("«(1,2)|(x, 1)» und «0{,}5|x»", 0.5, "(0{,}5; 1) und 0{,}5"),
        (r"2 \cdot «0.5|x»", -1.5, r"2 \cdot (-1.5)"),
    ],
)
def test_a_number_follows_the_printed_one(edition, text, x, expected):
    with language.using(edition):
        assert filled(text, {"x": x}) == expected


@pytest.mark.parametrize(("edition", "expected"), [("de", "0{,}5"), ("en", "0.5")])
def test_among_whole_numbers_the_exercise_decides_and_then_the_edition(edition, expected):
    with language.using(edition):
        assert filled("«1|x»", {"x": 0.5}) == expected
        assert filled("«1|x»", {"x": 0.5}, exercise="«1|x» «0.1|y»") == "0.5"


@pytest.mark.parametrize("faulty", ["«1|y»", "«1|x +»", "«1|None»", "«1|1 / (x - 1)»"])
def test_a_faulty_placeholder_is_named(faulty):
    with pytest.raises(ValueError, match="fails: ") as error:
        filled(f"a {faulty} b", {"x": 1})
    assert faulty in str(error.value)
