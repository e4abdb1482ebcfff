import numpy as np

from .common import svm


def exercise_4_1(given):
    rho, u, alpha, c = given
    m, limits = 10**20, {}
    for part, strength in ("a", alpha), ("b", c / m), ("c", c / m**0.5):
        limits[f"{part}_first"] = svm(strength).regularizer([u])
        limits[f"{part}_second"] = svm(strength).stability_bound(1, x_norm=rho) / m
    limits["a_term"] = lambda m: svm(alpha).stability_bound(1, x_norm=rho) / m
    limits["c_term"] = lambda m: svm(c / m**0.5).stability_bound(1, x_norm=rho) / m
    return limits


def exercise_4_3():
    """Below the kink, w is the mean of y·x over 2α."""
    yield "right", {"D": "0,1; 0; +1\n0; 0,05; -1", "alpha": 1}
    yield "right", {"D": "3; +1\n-2; -1", "alpha": 900}
    yield "close", {"D": "1; +1", "alpha": 50}  # the risk is 1 − 1/(2α)
    yield "wrong", {"D": "1; +1", "alpha": 10}
    yield "violated", {"D": "1; +1", "alpha": 99}  # δ(1) = 1/99
    yield "violated", {"D": "1; +1\n2; -1", "alpha": 1000}  # no hypothesis has the risk 0
    yield "violated", {"D": "0; +1", "alpha": 1000}


def exercise_4_4(alphas, training, validation):
    (X, y), (X_v, y_v) = training, validation
    ridges = [np.linalg.solve(X.T @ X + len(y) * a * np.eye(X.shape[1]), X.T @ y) for a in alphas]
    return alphas[np.argmin([np.sum((X_v @ w - y_v) ** 2) for w in ridges])]
