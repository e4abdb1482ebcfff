import numpy as np

import rlmlib as rlm


def exercise_1_1(x, w, B):
    """The constants are the steepest slopes along the diameter in the direction of x."""

    def steepest(loss, points):
        ts = np.linspace(-B, B, points)
        values = loss.value(ts * np.linalg.norm(x), np.full(points, -1.0))
        return abs(np.diff(values) / np.diff(ts)).max()

    bounded = steepest(rlm.ZeroOne(), 10_001) < 2 * steepest(rlm.ZeroOne(), 101)
    return {
        "prediction": np.dot(w, x),
        "norm": np.linalg.norm(x),
        "zero_one": rlm.ZeroOne()(w, [x], [-1])[0],
        "hinge": rlm.Hinge()(w, [x], [-1])[0],
        "squared": rlm.Squared()(w, [x], [-1])[0],
        "lipschitz": "ja" if bounded else "nein",
        "rho_hinge": steepest(rlm.Hinge(), 101),
        "rho_squared": steepest(rlm.Squared(), 200_001),
    }


def exercise_1_2(w, X, y):
    return rlm.Hinge()(w, X, y).mean()
