import numpy as np
from scipy.optimize import brentq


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
        "a": flattest(lambda w: a * w**2 - 5 * w + 1, [0]),
        "b": flattest(lambda u, v: b * u**2 + c * v**2),
        "c": flattest(lambda u, v: (u + k * v) ** 2),
    }


def exercise_2_6(a, b, k):
    def on_interval(B):
        places = np.linspace(-B, B, 11)
        return min(flattest(lambda w: np.log1p(np.exp(-w)), [w], h=1e-3) for w in places)

    quadratic = flattest(lambda u, v: a * u**2 + b * u * v + a * v**2)
    return {"a": quadratic, "b": on_interval(np.log(k)), "c": on_interval(30)}


def exercise_2_4(f, u, v, lam):
    def slack(sigma):
        bend = sigma / 2 * lam * (1 - lam) * (u - v) @ (u - v)
        return lam * f(u) + (1 - lam) * f(v) - bend - f(lam * u + (1 - lam) * v)

    return brentq(slack, 0, 100)
