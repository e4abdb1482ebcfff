import numpy as np

import rlmlib as rlm


def exercise_3_1(alpha, m, r, goal):
    """Family F attains both bounds, and with an even m so does F beside a point at the origin."""
    svm = rlm.Learner(rlm.Hinge(), rlm.L2(alpha))
    X, y = np.append(np.full(m - 1, r), 0), np.resize([1, -1], m)
    before, after = svm.fit(X, y), svm.fit(X, [-1, *y[1:]])
    delta = after.loss([r], [1]) - before.loss([r], [1])
    sizes = np.arange(1, 10**6)
    enough = svm.stability_bound(1, x_norm=r) / sizes <= goal * (1 + 1e-12)
    return {
        "rho": svm.loss.rho(x_norm=r),
        "sigma": svm.regularizer.sigma,
        "formula": lambda size: svm.stability_bound(1, x_norm=r) / size,
        "distance": abs(after.w - before.w)[0],
        "delta": delta,
        "m": sizes[enough.argmax()],
    }


def exercise_3_2(alpha, y_1, x_2, y_2):
    ridge = rlm.Learner(rlm.Squared(), rlm.L2(alpha))
    swaps = rlm.replace_one(ridge, [1, x_2], [y_1, y_2], [1, x_2], [y_1, -y_2])
    before = swaps.fit.loss([x_2], [y_2])
    return {
        "below": 1 / ridge.fit([1, x_2], [1, 0]).w[0],  # the numerator is then 1
        "before": before,
        "after": before + swaps.differences[1],
        "w_star": swaps.fit.w[0],
        "w_i": swaps.W[1, 0],
        "difference": swaps.differences[1],
    }


def exercise_3_4():
    """While no hinge is at its kink, w is the sum of all y·x over 2αm."""
    one = {"S": "0,1; +1", "i": 1, "alpha": 1}
    yield "right", one | {"z_new": "0,11; -1"}  # 0.1 · 0.105 against 0.01
    yield "close", one | {"z_new": "0,1; -1"}  # family F, which attains the bound
    yield "wrong", one | {"z_new": "0,09; -1"}
    yield "wrong", one | {"z_new": "1; +1"}  # long, but it pulls the right way
    plane = {"S": "3 × (0; 0,2; -1)\n(0,3; 0; 1)", "i": 4, "alpha": 2}
    yield "right", plane | {"z_new": "-1; 0; 1"}  # 0.3 · 1.3/16 against 0.09/8
    yield "violated", one | {"z_new": "1; 0"}
    yield "violated", one | {"z_new": "1; -1", "alpha": -1}
    yield "violated", one | {"z_new": "1; -1", "i": 0}
    yield "violated", one | {"z_new": "1; 1; -1"}


def exercise_3_5(learner, X, y, i, x_new, y_new):
    return rlm.replace_one(learner, X, y, [x_new] * len(y), [y_new] * len(y)).differences[i]
