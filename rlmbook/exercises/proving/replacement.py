"""The setting of Satz 13.8, which several exercises share: one point of S is replaced."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

import rlmlib as rlm
from rlmlib.arrays import Array

from ...language import tr, translatable
from ..counterexamples import de
from ..swaps import Swap
from .examples import Example
from .setting import BETWEEN_0_AND_1, NATURAL, POSITIVE, Fact, Reason, Setting, around

Point = tuple[float, ...]  # x, then y
# A loss, α, S with z_i last, and z′. Both ρ and σ lie on either side of 1.
CASES: list[tuple[rlm.Loss, float, list[Point], Point]] = [
    (rlm.Hinge(), 0.4, [(0.9, 1), (0.5, 1), (-0.7, -1), (0.4, -1), (1, 1)], (0.6, -1)),
    (rlm.Hinge(), 2, [(2, 1), (2, -1), (2, 1)], (2, -1)),  # attains the bound
    (rlm.Hinge(), 0.125, [(0.5, 1), (0.5, -1), (0.5, 1)], (0.5, -1)),  # and so does this
    (rlm.Hinge(), 0.5, [(1, 1), (-1, -1)], (1, 1)),  # nothing moves
    (rlm.Hinge(), 0.1, [(1, 0, 1), (0, 1, -1), (0.6, 0.8, 1), (-0.6, 0.8, 1)], (0.8, -0.6, -1)),
    (rlm.Hinge(), 1, [(0.5, 1), (1, 1)], (0.5, 1)),  # the loss of z′ itself grows
    (rlm.Absolute(), 1, [(1, 2), (2, -1), (0.5, 3)], (3, -4)),
    (rlm.Absolute(), 0.25, [(1, 5)], (0.5, 7)),
    (rlm.Absolute(), 0.05, [(1, 1, 1), (1, -1, 0), (0, 1, 2), (1, 0, -2)], (1, 1, 3)),
    (rlm.Logistic(), 0.2, [(1, 2, 1), (2, -1, -1), (1, 1, 1)], (-2, 1, -1)),
]
LOSSES = {
    rlm.Hinge: translatable("Der Loss ist der Hinge Loss, und es ist {penalty} mit `α` = {alpha}."),
    rlm.Absolute: translatable(
        "Der Loss ist der absolute Loss, und es ist {penalty} mit `α` = {alpha}."
    ),
    rlm.Logistic: translatable(
        "Der Loss ist der logistische Loss, und es ist {penalty} mit `α` = {alpha}."
    ),
}
COUNTS = [
    translatable("diesen einen Punkt"),
    translatable("diese zwei Punkte"),
    translatable("diese drei Punkte"),
    translatable("diese vier Punkte"),
    translatable("diese fünf Punkte"),
]
BUTTONS = (
    "f(w*)  f(wⁱ)  fⁱ(w*)  fⁱ(wⁱ)  ℓ(w*, zᵢ)  ℓ(wⁱ, zᵢ)  ℓ(w*, z′)  ℓ(wⁱ, z′)  "
    "f  fⁱ  σ  ρ  {}  d  {}"
)
SUMMANDS = "R ist σ-stark konvex", "ℓ, L_S und L_S^i sind konvex"
STRONGLY_CONVEX = "f, f^i, f_0, R + L_S und R + L_S^i sind σ-stark konvex"


def replacement(weighted: bool = False) -> Setting:
    """With `weighted`, point j counts c_j in the training loss, and not 1/m."""
    numbers: dict[str, Sequence[str]] = {"σ": POSITIVE, "ρ": POSITIVE, "m": NATURAL}
    old, others = "1/m", "1/m"
    if weighted:
        old, others = "c_i", "c_j"
        numbers |= {"m": ("5", "2", "10^12"), old: BETWEEN_0_AND_1, others: ["(1 - c_i)/(m - 1)"]}
    staying = f"Σ_(j≠i) {others} * ℓ(w, z_j)"
    f_is_strong = tr("{function} ist σ-stark konvex", function="f")
    f_i_is_strong = tr("{function} ist σ-stark konvex", function="f^i")
    return Setting(
        numbers={**numbers, "d": around(f"2ρ * {old} / σ"), "λ": BETWEEN_0_AND_1},
        vectors="w* w^i w u v",
        points="z_i z' z_j z",
        functions="f(w) f^i(w) R(w) ℓ(w,z)",
        short={
            "f_0(w)": f"R(w) + {staying}",
            "L_S(w)": f"{staying} + {old} * ℓ(w, z_i)",
            "L_S^i(w)": f"{staying} + {old} * ℓ(w, z')",
            "h_S": "w*",
            "h_S^i": "w^i",
        },
        distance="d w^i w*",
        free="w u v z",
        convexity="u v λ",
        nouns={"Loss": "ℓ", "Trainingsfehler": "L_S"},
        buttons=BUTTONS.format("cᵢ" if weighted else "m", tr("ist σ-stark konvex")),
        reasons={
            tr("Voraussetzung"): Reason(
                *SUMMANDS,
                "ℓ ist ρ-Lipschitz",
                "f(w*) ≤ f(w), f^i(w^i) ≤ f^i(w)",
                also="Minimum",
                says=tr("Vorausgesetzt ist, was die Aufgabe über `R` und den Loss sagt."),
            ),
            tr("Definition"): Reason(
                "f = R + L_S, f^i = R + L_S^i",
                also="einsetzen",
                says=tr("Die Definition sagt, aus welchen Summanden `f` und `f^i` bestehen."),
            ),
            tr("Beobachtung 13.6"): Reason(
                STRONGLY_CONVEX,
                *SUMMANDS,  # which a line may recall in the same breath
                says=tr("Die Beobachtung sagt, dass eine Summe stark konvex ist."),
            ),
            tr("Lemma 13.5"): Reason(
                Fact("f(w) - f(w*) ≥ σ/2 * ‖w - w*‖²", needs=f_is_strong),
                Fact("f^i(w) - f^i(w^i) ≥ σ/2 * ‖w - w^i‖²", needs=f_i_is_strong),
                says=tr("Das Lemma vergleicht einen Wert von `f` oder `f^i` mit dem im Minimum."),
            ),
            "Lipschitz": Reason(
                "ℓ ist ρ-Lipschitz",
                says=tr(
                    "Die Lipschitz-Bedingung vergleicht den Loss eines Beispiels an zwei Stellen."
                ),
            ),
        },
        examples=partial(_examples, weighted),
    )


def _examples(weighted: bool) -> Iterator[Example]:
    for seed, (loss, alpha, points, z_new) in enumerate(CASES):
        # A weight is so many copies of a point.
        copies = np.ones(len(points), int)
        if weighted and len(points) == 1:
            continue
        if weighted:
            copies += (np.arange(len(points)) + seed) % 2
        S = np.array(points, float)
        yield _example(rlm.Learner(loss, rlm.L2(alpha)), S, np.array(z_new, float), copies, seed)


def _example(learner: rlm.Learner, S: Array, z_new: Array, copies: Any, seed: int) -> Example:
    S_i = np.vstack([S[:-1], z_new])
    weights = copies / copies.sum()
    sigma = learner.regularizer.sigma
    rho = np.linalg.norm(np.vstack([S, z_new])[:, :-1], axis=1).max()

    def fitted(sample: Array) -> rlm.Fit:
        rows = np.repeat(sample, copies, axis=0)
        return learner.fit(rows[:, :-1], rows[:, -1])

    def loss(w: Array, z: Array) -> Any:
        return learner.loss.value(z[..., :-1] @ w, z[..., -1])

    def penalty(w: Array) -> Any:
        return sigma / 2 * w @ w

    before, after = fitted(S), fitted(S_i)
    w, u, v = np.random.default_rng(seed).integers(-20, 20, (3, len(before.w))) / 10
    values = {
        "σ": sigma,
        "ρ": rho,
        "m": len(S),
        "c_i": weights[-1],
        "c_j": weights[:-1],
        "λ": 0.25,
        "w*": before.w,
        "w^i": after.w,
        "w": w,
        "u": u,
        "v": v,
        "z_i": S[-1],
        "z'": z_new,
        "z_j": S[:-1],
        "z": S[0],
        "f": lambda w: penalty(w) + weights @ loss(w, S),
        "f^i": lambda w: penalty(w) + weights @ loss(w, S_i),
        "R": penalty,
        "ℓ": loss,
    }
    replaced = tr(
        "Die Punkte (x; y) sind {points}. Der letzte ist `z_i` und wird durch `z'` = {new} "
        "ersetzt.",
        points=", ".join(map(de, S)),
        new=de(z_new),
    )
    learned = tr(LOSSES[type(learner.loss)], penalty="`R(w) = α‖w‖²`", alpha=de(sigma / 2))
    description = f"{replaced} {learned}"
    equal = copies.max() == 1
    if not equal:
        listed = ", ".join(de(each, 3) for each in weights)
        description += " " + tr("Die Zahlen `c_j` sind {weights}.", weights=listed)
    farthest = np.linalg.norm([before.w, after.w, w, u, v], axis=1).max()
    return Example(
        values,
        description,
        title=COUNTS[len(S) - 1],
        radii={"w*": before.radius, "w^i": after.radius},
        slope=rho + sigma * (farthest + 1),
        figure=(lambda: Swap(learner, S, len(S), z_new).figure()) if equal else None,
    )
