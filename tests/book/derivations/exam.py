import numpy as np
from scipy.optimize import brentq

import rlmlib as rlm

from .chapter_02 import flattest
from .common import argmin, mean_noise, ridge, svm


def exercise_k_1():
    def doubled(factor):  # twice the loss has the ρ of points twice as long
        return svm(factor).stability_bound(100, x_norm=factor)

    holds = {
        "a": flattest(lambda w: w**2 + 1.5 * w**2, [0]) >= 5,
        "b": flattest(lambda w: (w / 2) ** 2, [0]) >= 2,
        "c": doubled(2) == doubled(1),
        "d": svm(1).stability_bound(100, x_norm=1) < 0.02,
    }
    return {part: "wahr" if true else "falsch" for part, true in holds.items()}


def exercise_k_2():
    """The loss has the ρ of an absolute loss on points three times as long."""

    def delta(alpha):
        return rlm.Learner(rlm.Absolute(), rlm.L2(alpha)).stability_bound(7200, x_norm=3 * 2)

    alpha = brentq(lambda alpha: delta(alpha) - 0.05, 1e-3, 10)
    steepest = rlm.Absolute().rho(x_norm=3 * 2)
    return {"rho": steepest, "delta": delta, "alpha": alpha}


def exercise_k_3():
    x, y = [2, 2, 1, 1], np.array([1, 1, 1, -1])
    swaps, delta = rlm.replace_one(svm(1 / 4), x, y, x, -y), svm(1 / 4).stability_bound(4, x_norm=2)
    found = {"w_star": swaps.fit.w[0], "w_i": swaps.W[0, 0], "difference": swaps.differences[0]}
    found |= {"rho": rlm.Hinge().rho(x_norm=2), "sigma": rlm.L2(1 / 4).sigma}
    return found | {"delta": delta, "distance": delta / 2}


def exercise_k_5():
    def excess(alpha):
        return alpha / 4 + svm(alpha).stability_bound(400, x_norm=1)

    alpha = argmin(excess)
    return {"alpha": alpha, "excess": excess(alpha), "chance": excess(alpha) / 0.25}


def exercise_k_6():
    def shrunk(w, alpha, l1=0):
        X = np.sqrt(len(w)) * np.eye(len(w))
        return rlm.Learner(rlm.Squared(), rlm.ElasticNet(alpha, l1)).fit(X, X @ w).w

    w_hat = [3, -1, 0.5]
    vectors = {"ridge": shrunk(w_hat, 1), "lasso": shrunk(w_hat, 1e-7, 2)}
    entries = {f"{name}_{j + 1}": v[j] for name, v in vectors.items() for j in range(3)}
    mu = next(mu for mu in np.arange(0, 9, 0.5) if abs(shrunk(w_hat, 1e-7, mu)).max() < 1e-6)
    errors = [(ridge(1 / 4).fit([1], [w]).w[0] - 1) ** 2 for w in (0.5, 1.5)]
    return entries | {"mu": mu, "error": np.mean(errors)}


def exercise_k_7():
    return {"length": mean_noise(5, scale=0.01 / 0.5)}
