"""When a result comes with a warning: its gap misses the tolerance, or its error bar is useless."""

import numpy as np

from . import checks
from .arrays import Array
from .losses import Loss
from .solvers.arithmetic import typical

TOLERANCE = 1e-10  # for a gap, relative to the size of the objective if that exceeds 1
USELESS = 0.25  # an error of this share of a result leaves not even its first digit
HARMLESS = 1e-3  # an error of this share of a typical loss is fine, even for a result of 0


class ConvergenceWarning(RuntimeWarning):
    """A result is less accurate than promised. Its `gap`, `radius` and `error` still hold."""


def movable_loss(loss: Loss, p: Array, y: Array) -> Array:
    """Each loss, but no more than it differs from that of w = 0: a far label adds a constant."""
    value = loss.value(p, y)
    return np.asarray(np.minimum(value, np.abs(value - loss.value(np.zeros_like(p), y))))


def missed_gap(gaps: Array, sizes: Array | float, tol: float | None) -> str | None:
    """A complaint if a gap exceeds `tol`, or else the tolerance for an objective of its size."""
    excess = gaps / (tol or TOLERANCE * np.maximum(1.0, sizes))
    i = excess.argmax()
    if excess[i] <= 1:
        return None
    return f"the certified gap is {gaps[i]:.1e}, {excess[i]:.2g} times the tolerance"


def useless_radius(w: Array, radius: float, x_norm: float, y: Array) -> str | None:
    """A complaint if the radius is large beside w, and beside a w whose predictions reach y."""
    norm = np.linalg.norm(w)
    if radius <= USELESS * norm or radius * x_norm <= USELESS * typical(y):
        return None
    return f"w has the norm {norm:.3g}, but is certified only to +-{radius:.2g}"


def useless_error(name: str, results: Array, errors: Array, loss: Loss, y: Array) -> str | None:
    """A complaint if an error is large beside its result, the others, and a typical loss."""
    sizes = np.abs(results)
    if (errors <= USELESS * sizes).all():
        return None
    scale = typical(loss.value(np.zeros_like(y), y))
    allowed = np.maximum(USELESS * np.maximum(sizes, min(sizes.max(), scale)), HARMLESS * scale)
    if errors[i := (errors - allowed).argmax()] <= allowed[i]:
        return None
    return f"{name}[{i}] is {results[i]:.3g}, but is certified only to +-{errors[i]:.2g}"


def report(complaint: str | None) -> None:
    if complaint:
        advice = "rescale the features by fixed constants, look for outliers, or raise alpha or tol"
        checks.warn(f"{complaint}; {advice}", ConvergenceWarning)
