from itertools import product

import numpy as np
from scipy.optimize import brentq

import rlmlib as rlm

from .common import argmin, first, mean_noise, ridge, svm


def exercise_5_1():
    learner, ones, gaps = svm(2), np.ones(10), []
    counts = np.bincount([sum(coins) for coins in product([0, 1], repeat=10)])
    for positive in range(11):
        y = np.where(np.arange(10) < positive, 1, -1)
        fit = learner.fit(ones, y)
        gaps.append(fit.loss([1, 1], [1, -1]) - fit.loss(ones, y))
    return {
        "mean_square": np.average(np.linspace(-1, 1, 11) ** 2, weights=counts),
        "gap": np.average(gaps, weights=counts),
        "delta": learner.stability_bound(10, x_norm=1),
    }


def exercise_5_2():
    """McDiarmid's tail, exp(−2t²/Σc²), solved for t."""
    m = 10_000
    delta = svm(0.5).stability_bound(m, x_norm=1)

    def deviation(c):
        return brentq(lambda t: np.exp(-2 * t**2 / (m * (2 * delta + c / m) ** 2)) - np.e**-2, 0, 1)

    return {
        "delta": delta,
        "root": deviation(2) - deviation(1),
        "c": svm(0.5).fit([1], [1]).loss([1], [-1]),  # the longest solution, at the wrong label
        "hinge": 0.3 + delta + deviation(2),
        "ramp": 0.22 + delta + deviation(1),
    }


def exercise_6_1():
    """With a majority of positive labels at x = 1, w is 1."""
    flip = {"i": 1, "z_new": "1; -1"}
    yield "right", flip | {"S": "11 × (1; +1)\n10 × (1; -1)"}
    yield "right", {"S": "4 × (-1; -1)\n3 × (1; -1)", "i": 2, "z_new": "-1; +1"}
    yield "right", flip | {"S": "3 × (√2·√2/2; +1)\n2 × (1; -1)"}  # 1 but for rounding
    yield "close", flip | {"S": "6 × (1; +1)\n4 × (1; -1)"}  # afterwards both 1 and −1 minimise
    yield "wrong", flip | {"S": "2 × (1; +1)\n1; -1"}  # 1 against 4/3
    yield "wrong", flip | {"S": "9 × (1; +1)\n2 × (1; -1)"}
    yield "violated", flip | {"S": "3 × (2; +1)\n2 × (2; -1)"}


def exercise_6_2():
    x, y, found = np.full(5, 2), np.array([1, 1, 1, -1, -1]), {}
    for part, alpha in ("a", 1), ("b", 0.1):
        swaps = rlm.replace_one(svm(alpha), x, y, x, -y)
        found[f"w_{part}"], found[f"difference_{part}"] = swaps.fit.w[0], swaps.differences[0]
        found[f"delta_{part}"] = svm(alpha).stability_bound(5, x_norm=2)
    return found


def exercise_7_1():
    found = {}
    for name, goal in ("first", 0.1), ("second", 0.05):
        m = first(lambda m, goal=goal: 2 * 10 / np.sqrt(m) <= goal * (1 + 1e-12))
        found[f"m_{name}"] = m
        found[f"alpha_{name}"] = argmin(lambda alpha, m=m: 100 * alpha + 1 / (alpha * m))
    return found


def exercise_7_2():
    """Hoeffding's tail and the union bound, solved for the margin."""

    def margin(k):
        return brentq(lambda t: k * np.exp(-2 * 500 * t**2) - 0.05, 0, 1)

    v = first(lambda v: 20 * np.exp(-2 * v * 0.02**2) <= 0.05)
    on_the_way = {"measured": 0.08, "first_margin": margin(20)}
    return on_the_way | {"rate": 0.08 + margin(20), "margin": margin(2000), "v": v}


def exercise_7_3():
    x, y = [1, 1, 1], [0, 4, 8]
    left_out = rlm.leave_one_out(ridge(1), x, y)
    fit = ridge(1).fit(x, y)
    on_the_way = {"w": fit.w[0], "w_without": ridge(1).fit(x[1:], y[1:]).w[0]}
    return on_the_way | {"training": fit.loss(x, y), "loo": left_out.losses.mean()}


def exercise_8_2():
    """The factor of Satz 8.3 is ((σm + β)/(σm − β))² − 1."""
    beta = rlm.Squared().max_curvature
    factor = ((20 + beta) / (20 - beta)) ** 2 - 1
    return {
        "B": ridge(0.01).fit([0.1], [1]).w[0],  # x = √α gives the longest solution
        "beta": beta,
        "factor": factor,
        "lipschitz": ridge(0.01).stability_bound(1000, x_norm=1, y_max=1),
        "smooth": factor * 0.05,
    }


def exercise_9_1():
    longest = np.linalg.norm(np.sqrt([1, 3, 3, 1]))  # ψ(1) for q = 3
    return {"r_squared": longest**2, "delta": svm(0.1).stability_bound(400, x_norm=longest)}


def exercise_9_2():
    X, y = np.eye(201), np.resize([1, -1], 201)
    fit = svm(0.01).fit(X[:200], y[:200])
    training = fit.loss(X[:200], y[:200])
    gap = fit.loss(X[200:], y[200:]) - training
    delta = svm(0.01).stability_bound(200, x_norm=1)
    return {"c": abs(fit.w[0]), "training": training, "gap": gap, "delta": delta}


def exercise_10_1():
    sigma = rlm.L2(0.01).sigma
    delta = svm(0.01).stability_bound(1000, x_norm=1)
    epsilon = brentq(lambda e: 2 * np.sqrt(2 * e / sigma) - delta / 100, 0, 1, xtol=1e-18)
    return {"sigma": sigma, "delta": delta, "epsilon": epsilon}


def exercise_10_2():
    """Each coordinate of the dual is maximised on a grid that holds the answers."""
    margins, theta, grid, found = np.array([2, 1]), np.zeros(2), np.linspace(0, 1, 65), []

    def dual(theta):
        return theta.mean() - (2 * theta @ margins) ** 2 / 8

    for _ in range(2):
        for unit in np.eye(2):
            theta = max((theta * (1 - unit) + t * unit for t in grid), key=dual)
        v = 2 * theta @ margins
        upper = v**2 / 8 + np.maximum(0, 1 - v * margins).mean()
        state = {"theta_1": theta[0], "theta_2": theta[1], "v": v, "lower": dual(theta)}
        found.append(state | {"gap": upper - dual(theta)})
    return found[0] | {"second_gap": found[1]["gap"]}


def exercise_12_1():
    X, y = np.diag([3, 1]), [3, 1]
    free, w = np.linalg.solve(X, y), ridge(0.5).fit(X, y).w
    vectors = {"free": free, "factor": w / free, "w": w}
    entries = {f"{name}_{j + 1}": v[j] for name, v in vectors.items() for j in range(2)}
    entries["square"] = np.linalg.svdvals(X)[0] ** 2
    return entries | {"prediction": ridge(0.5).fit(np.diag([3, 3]), y).predict([[0, 3]])[0]}


def exercise_14_1():
    gamma = 1 / rlm.Logistic().curvature(np.zeros(1), np.ones(1))[0]
    steps = np.arange(1, 1000)
    margins = 16 / (2 * gamma * steps) + 2 * gamma * steps / 10_000
    alpha = argmin(lambda alpha: 16 * alpha + 1 / (alpha * 10_000))
    T = steps[margins.argmin()]
    return {"beta": 1 / gamma, "gamma": gamma, "T": T, "margin": margins.min(), "alpha": alpha}


def exercise_15_1():
    times_m = mean_noise(10, scale=svm(0.01).stability_bound(1, x_norm=1) / 0.5)
    m = first(lambda m: times_m / m <= 0.05 * (1 + 1e-9))
    sensitivity = svm(0.01).stability_bound(1000, x_norm=1)  # δ = ρΔ
    return {"sensitivity": sensitivity, "m": m, "length": times_m / m}


def exercise_15_2():
    """The function is constant on a segment exactly if that lies on one side of an ℓ¹ ball."""
    yield "right", {"u": "-0,1; 0,2", "v": "-0,3; 0"}
    yield "right", {"u": "1/3; 2/3", "v": "1; 0"}
    yield "right", {"u": "√2; 0", "v": "1/√2; 1/√2"}
    yield "right", {"u": "√3/10^15; 0", "v": "√3/(3·10^15); 2/(√3·10^15)"}
    yield "wrong", {"u": "1; 0", "v": "0; 1,000000001"}
    yield "wrong", {"u": "1/10^15; 0", "v": "2/10^15; 0"}
    yield "violated", {"u": "√2·√2; 0", "v": "2; 0"}
    yield "wrong", {"u": "1; 0", "v": "-1; 0"}
    yield "wrong", {"u": "1; 0", "v": "0; 1,001"}
    yield "violated", {"u": "1; 0", "v": "1; 0"}
