"""The book's data. Every feature vector has ‖x‖ ≤ 1 unless a radius says otherwise."""

import csv
from pathlib import Path

import numpy as np

from . import checks
from .arrays import Array
from .tables import from_table

_DATA = Path(__file__).parent / "data"

# Round limits just outside the 342 measured birds; another penguin may exceed them. They are
# constants, since a scale computed from the sample would change with S^i.
_BILL = {"bill_length_mm": (30.0, 60.0), "bill_depth_mm": (12.0, 24.0)}
_FLIPPER = {"flipper_length_mm": (170.0, 240.0)}
_MASS = (2500.0, 6500.0)


def penguins() -> dict[str, list[str | float]]:
    """Species and four measurements of the 342 Palmer penguins (Horst, Hill and Gorman 2020; CC0).

    :returns: For each column's name, the list of its cells.

    >>> rlm.datasets.penguins()["body_mass_g"][:2]
    [3750.0, 3800.0]
    """
    text = (_DATA / "penguins.csv").read_text(encoding="utf-8")
    table: dict[str, list[str | float]] = {}
    for row in csv.DictReader(text.splitlines()):
        for name, cell in row.items():
            value = cell if name == "species" else float(cell)
            table.setdefault(name, []).append(value)
    return table


def penguin_species() -> tuple[Array, Array]:
    """151 Adélie (−1) and 68 Chinstrap (+1), by bill length, bill depth and a constant.

    The ranges for `from_table` are 30 to 60 mm and 12 to 24 mm, rounded from these data.

    :returns: X of shape (219, 3) and y of shape (219,).
    """
    table = penguins()
    keep = [row for row, species in enumerate(table["species"]) if species != "Gentoo"]
    two_species = {name: [cells[row] for row in keep] for name, cells in table.items()}
    return from_table(two_species, _BILL, "species", classes=("Adelie", "Chinstrap"))


def penguin_mass() -> tuple[Array, Array]:
    """Body mass of all 342, by bill length, bill depth, flipper length and a constant.

    The further ranges are 170 to 240 mm and 2500 to 6500 g, so y = (mass − 4500 g) / 2000 g.

    :returns: X of shape (342, 4) and y of shape (342,).
    """
    return from_table(penguins(), _BILL | _FLIPPER, "body_mass_g", target_range=_MASS)


def german_text() -> str:
    """All 344 penguins with their island and sex, as a German spreadsheet saves them.

    :returns: The text of a CSV file with semicolons and decimal commas. Eleven rows are incomplete.
    """
    return (_DATA / "pinguine_alle.csv").read_text(encoding="utf-8")


def family_f(k: int, r: float = 1.0) -> tuple[Array, Array]:
    """m = 2k + 1 points at x = r, the first k + 1 labelled +1.

    Flipping one of those labels attains the bound of Theorem 13.8.

    :returns: X of shape (m, 1) and y of shape (m,).
    """
    k = checks.count(k, "k", minimum=0)
    r = checks.number(r, "r", positive=True)
    m = 2 * k + 1
    checks.limit(m, checks.MAX_ENTRIES, "2k + 1")
    X = np.full((m, 1), r)
    y = np.repeat([1.0, -1.0], [k + 1, k])
    return X, y


def noisy_halfspace(
    m: int, n: int, *, seed: "int | np.random.Generator", noise: float = 0.1, margin: float = 0.0
) -> tuple[Array, Array]:
    """x uniform on the unit sphere in ℝⁿ; y = sign(x₁), flipped with probability `noise`.

    With a `margin`, the sphere shrinks by that much, and each half moves that far from x₁ = 0.

    :returns: X of shape (m, n) and y of shape (m,).
    """
    m = checks.count(m, "m")
    n = checks.count(n, "n")
    checks.limit(m * n, checks.MAX_ENTRIES, "m*n")
    if max(checks.number(noise, "noise"), checks.number(margin, "margin")) > 1:
        raise ValueError(f"noise and margin must be at most 1, got {noise} and {margin}")
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n))
    X *= (1 - margin) / np.linalg.norm(X, axis=1, keepdims=True)
    X[:, 0] += np.copysign(margin, X[:, 0])
    signs = np.where(X[:, 0] >= 0, 1.0, -1.0)
    flipped = rng.random(m) < noise
    y = np.where(flipped, -signs, signs)
    return X, y
