import numpy as np
from scipy.optimize import brentq
from scipy.special import expit


def flattest(f, w=(0, 0), h=1.0):
    """The smallest eigenvalue of the Hessian, by central differences."""
    steps = h * np.eye(len(w))
    hessian = [
        [sum(s * t * f(*(w + s * a + t * b)) for s in (1, -1) for t in (1, -1)) for a in steps]
        for b in steps
    ]
    return np.linalg.eigvalsh(hessian)[0] / (4 * h * h)


def exercise_2_1(a, b, c, k):
    return {
        "bend_a": flattest(lambda w: a * w**2 - 5 * w + 1, [0]),
        "bend_1": flattest(lambda u: b * u**2, [0]),
        "bend_2": flattest(lambda v: c * v**2, [0]),
        "along": np.dot((k, -1), (1, k)) ** 2,
        "a": flattest(lambda w: a * w**2 - 5 * w + 1, [0]),
        "b": flattest(lambda u, v: b * u**2 + c * v**2),
        "c": flattest(lambda u, v: (u + k * v) ** 2),
    }


def exercise_2_6(a, b, k):
    def on_interval(B):
        places = np.linspace(-B, B, 11)
        return min(flattest(lambda w: np.log1p(np.exp(-w)), [w], h=1e-3) for w in places)

    quadratic = flattest(lambda u, v: a * u**2 + b * u * v + a * v**2)
    return {
        "diagonal": flattest(lambda u: a * u**2, [0]),
        "mixed": flattest(lambda u: a * u**2, [0]) - quadratic,
        "second": lambda w: expit(w) * expit(-w),  # the derivative of −expit(−w)
        "a": quadratic,
        "b": on_interval(np.log(k)),
        "c": on_interval(30),
    }


def exercise_2_4(f, u, v, lam):
    def slack(sigma):
        bend = sigma / 2 * lam * (1 - lam) * (u - v) @ (u - v)
        return lam * f(u) + (1 - lam) * f(v) - bend - f(lam * u + (1 - lam) * v)

    return brentq(slack, 0, 100)
