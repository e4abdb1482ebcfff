import numpy as np
from scipy.optimize import brentq


def exercise_a_1(step, v, t):
    difference = np.array(step, dtype=float)
    return {"distance": np.linalg.norm(difference), "length": np.linalg.norm(t * difference)}


def exercise_a_2(w, x, norm_u, norm_v, inner):
    """Two vectors in the plane with these lengths and this product."""
    angle = np.arccos(inner / (norm_u * norm_v))
    u = np.array([norm_u, 0])
    v = norm_v * np.array([np.cos(angle), np.sin(angle)])
    return {"product": np.dot(w, x), "square": np.sum((u - v) ** 2)}


def exercise_a_3(distance, x):
    """The most by which the map d ↦ ⟨d, x⟩ stretches is its largest singular value."""
    stretch = np.linalg.svd([x], compute_uv=False)[0]
    return {"norm": stretch, "bound": distance * stretch}


def exercise_a_4(u, v, lam):
    point = v + lam * (u - v)
    return {"point": point, "chord": np.interp(point, [u, v], [u**2, v**2])}


def exercise_a_5(c, k, t):
    """The largest d leaves no room between the least a + b and its bound."""
    largest = brentq(lambda d: k * d - (c * d**2 + c * d**2), 1e-6, 1000)
    is_above_a_smaller_d = t * largest >= t * (largest / 2)
    side = "obere" if is_above_a_smaller_d else "untere"
    return {"factor": k / largest, "bound": largest, "side": side}


def exercise_a_6(p, a, b, mean_v, t):
    """Twenty equally likely outcomes, with a V that depends on U."""
    U = np.where(np.arange(20) < round(20 * p), a, b)
    V = U**2 - np.mean(U**2) + mean_v
    return {"mean": np.mean(U), "combined": np.mean(t * U - V)}
