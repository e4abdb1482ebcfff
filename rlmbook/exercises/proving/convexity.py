"""Examples for the proofs of chapter 2: strongly convex functions, and their minima."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

import rlmlib as rlm
from rlmlib.arrays import Array

from ...language import tr
from ..counterexamples import de
from .examples import Example

# α, the example (x, y) of a hinge loss, the interval that bounds each weight, u, v and λ.
CASES: list[tuple[Any, ...]] = [
    (1, (2, 1), (-2, 2), [-1.5], [0.25], 0.25),  # the function of Abbildung 1
    (1, (2, 1), (-2, 2), [2], [-1], 0.5),
    (1, (2, 1), (-2, -0.5), [-2], [-1], 0.75),  # its minimum lies at the edge
    (0.25, (0.25, 1), (-3, 3), [-2], [3], 0.125),  # without a kink, Lemma 13.5 is an equation
    (3, (1, -1), (-1, 1), [0.25], [-0.5], 1),
    (0.1, (1, 2, -1), (-2, 2), [1, 2], [-2, 0.5], 0.4),
    (2, (3, -1, 1), (-1, 1), [0.5, -0.25], [0.25, 1], 0.9),
]


def strongly_convex(minimisers: str = "") -> Iterator[Example]:
    """f is α‖x‖² plus a hinge loss, and M a box. The vectors that are named minimise f on M.

    Values are also there for u, v, λ and σ, and for the arbitrary x, y and t.
    """
    for case in CASES:
        yield _example(minimisers.split(), *case)


def with_convex_summand() -> Iterator[Example]:
    """The same, and a function g that is convex and no more."""
    for example in strongly_convex():
        values = {**example.values, "g": lambda w: max(0, w[0])}
        more = tr("Außerdem ist {formula}.", formula="g(x) = max{0, x₁}")
        yield replace(example, values=values, description=f"{example.description} {more}")


def two_vectors() -> Iterator[Example]:
    """Only α, u, v and λ."""
    for alpha, _, _, u, v, lam in CASES:
        yield Example({"α": alpha, "σ": 2 * alpha, "u": np.array(u), "v": np.array(v), "λ": lam})


def _example(
    minimisers: list[str],
    alpha: float,
    z: Sequence[float],
    interval: tuple[float, float],
    u: Sequence[float],
    v: Sequence[float],
    lam: float,
) -> Example:
    x, y = np.array(z[:-1], float), z[-1]
    low, high = interval
    learner = rlm.Learner(rlm.Hinge(), rlm.L2(alpha), domain=rlm.Box(low, high))
    fit = learner.fit([x], [y])

    def f(w: Array) -> Any:
        return alpha * w @ w + max(0, 1 - y * x @ w)

    def distance_from_M(w: Array) -> Any:
        return np.linalg.norm(w - np.clip(w, low, high))

    first, second = np.array(u, float), np.array(v, float)
    values = {"σ": 2 * alpha, "λ": lam, "t": 0.5, "f": f, "M": distance_from_M}
    values |= {"u": first, "v": second, "x": first, "y": second}
    values |= dict.fromkeys(minimisers, fit.w)
    description = tr(
        "Es ist {formula}, und `M` erlaubt in jeder Koordinate die Werte von {low} bis {high}.",
        formula=f"f(x) = {de(alpha)}·‖x‖² + max{{0, 1 − ⟨x, {de(y * x)}⟩}}",
        low=de(low),
        high=de(high),
    )
    longest = max(abs(low), abs(high)) * np.sqrt(len(x))
    slope = np.linalg.norm(x) + 2 * alpha * (longest + 1)
    radii = dict.fromkeys(minimisers, fit.radius)
    return Example(values, description, radii=radii, slope=float(slope))
