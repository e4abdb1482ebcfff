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


def exercise_k_2(k, r, m, goal):
    """The loss has the ρ of an absolute loss on points k times as long."""

    def delta(alpha):
        return rlm.Learner(rlm.Absolute(), rlm.L2(alpha)).stability_bound(m, x_norm=k * r)

    alpha = brentq(lambda alpha: delta(alpha) - goal, 1e-3, 10)
    steepest = rlm.Absolute().rho(x_norm=k * r)
    return {"rho": steepest, "delta": delta, "alpha": alpha}


def exercise_k_3(alpha, x, x_new):
    before = svm(alpha).fit([x, x, 1, 1], [1, 1, 1, -1])
    after = svm(alpha).fit([x_new, x, 1, 1], [-1, 1, 1, -1])
    longest = max(x, x_new)
    delta = svm(alpha).stability_bound(4, x_norm=longest)
    return {
        "w_star": before.w[0],
        "w_i": after.w[0],
        "difference": after.loss([x], [1]) - before.loss([x], [1]),
        "rho": rlm.Hinge().rho(x_norm=longest),
        "sigma": rlm.L2(alpha).sigma,
        "delta": delta,
        "distance": delta / longest,
    }


def exercise_k_5(rho, m, distance, t):
    def excess(alpha):
        return svm(alpha).regularizer([distance]) + svm(alpha).stability_bound(m, x_norm=rho)

    alpha = argmin(excess)
    return {"alpha": alpha, "excess": excess(alpha), "chance": excess(alpha) / t}


def exercise_k_6(w_hat, alpha, mu, strength, u, variance):
    def shrunk(alpha, l1=0):
        X = np.sqrt(3) * np.eye(3)
        return rlm.Learner(rlm.Squared(), rlm.ElasticNet(alpha, l1)).fit(X, X @ w_hat).w

    vectors = {"ridge": shrunk(alpha), "lasso": shrunk(1e-7, mu)}
    entries = {f"{name}_{j + 1}": v[j] for name, v in vectors.items() for j in range(3)}
    wiping = next(mu for mu in range(20) if abs(shrunk(1e-7, mu)).max() < 1e-6)
    draws = u - variance**0.5, u + variance**0.5  # each with the probability 1/2
    errors = [(ridge(strength).fit([1], [w]).w[0] - u) ** 2 for w in draws]
    return entries | {"mu": wiping, "error": np.mean(errors)}


def exercise_k_7(distance, n, epsilon):
    return {"length": mean_noise(n, scale=distance / epsilon)}
