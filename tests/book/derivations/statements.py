"""The lecture's statements, from the library and from cases in which they hold with equality."""

from itertools import product

import numpy as np

import rlmlib as rlm

from .common import ridge, svm


def curvature(f):
    return f(1) - 2 * f(0) + f(-1)


def exercise_w_1():
    """Of all ways to fill the gaps, one gives the library's difference."""
    learner, x = ridge(1), [1, 2]
    fits = {"S": learner.fit(x, [1, 2]), "Sⁱ": learner.fit(x, [1, -3])}
    labels = {"zᵢ": 2, "z′": -3}
    losses = {(S, z): fits[S].loss([2], [labels[z]]) for S, z in product(fits, labels)}
    difference = rlm.replace_one(learner, x, [1, 2], x, [1, -3]).differences[1]
    pairs = product(losses, repeat=2)
    [gaps] = [(*a, *b) for a, b in pairs if np.isclose(losses[a] - losses[b], difference)]
    names = "first_set", "first_example", "second_set", "second_example"
    return dict(zip(names, gaps, strict=True)) | {"scope": "für alle S, i und z′"}


def exercise_w_2():
    left, middle, right = (rlm.ZeroOne().value(p=p, y=1) for p in (-3, -1, 1))
    return {
        "convex": "ja" if middle <= (left + right) / 2 else "nein",
        "hinge": lambda r, B, c: rlm.Hinge().rho(x_norm=r, w_norm=B, y_max=c),
        "squared": lambda r, B, c: rlm.Squared().rho(x_norm=r, w_norm=B, y_max=c),
    }


def exercise_w_3():
    def sag(sigma, lam, d):
        return lam * sigma / 2 * d**2 - sigma / 2 * (lam * d) ** 2  # of σw²/2 between d and 0

    return {"relation": "≤", "sag": sag}


def exercise_w_4():
    return {"sigma": lambda alpha: curvature(lambda w: alpha * w**2)}


def exercise_w_5():
    def growth(sigma, d):
        return rlm.L2(sigma / 2)([d]) - rlm.L2(sigma / 2)([0])

    return {"assumption": "minimiert f auf M", "relation": "≥", "growth": growth}


def exercise_w_6():
    def constant(sigma):
        return curvature(lambda w: sigma / 2 * w**2 + 3 * w)

    return {"assumption": "konvex", "constant": constant}


def exercise_w_7():
    def sloping_part(p, y):
        at_zero, at_minus_one = (rlm.Hinge().value(p=margin, y=1) for margin in (0, -1))
        return at_zero + (at_zero - at_minus_one) * y * p

    return {
        "penalty": lambda alpha, r: rlm.L2(alpha)([r]),
        "svm": sloping_part,
        "ridge": lambda p, y: rlm.Squared().value(p=p, y=y),
    }


def exercise_w_8():
    def delta(rho, m, sigma):
        return svm(sigma / 2).stability_bound(1, x_norm=rho) / m

    return {"loss": "konvex und ρ-Lipschitz", "penalty": "σ-stark konvex", "delta": delta}
