"""When a result comes with a warning: its gap misses the tolerance, or its error bar is useless.

A `tol` of 0 stands for the default. Who sets `tol` has chosen the error bars, so only gaps count.
"""

from typing import TYPE_CHECKING

import numpy as np

from . import checks
from .arrays import Array
from .solvers.arithmetic import rowwise_dot, typical
from .solvers.problem import Problem
from .solvers.solution import Solved, movable_loss

if TYPE_CHECKING:
    from .learner import Fit
    from .stability import LeaveOneOut, Swaps

TOLERANCE = 1e-10  # for a gap, relative to the size of the objective if that exceeds 1
USELESS = 0.25  # an error of this share of a result leaves not even its first digit
HARMLESS = 1e-3  # an error of this share of a typical loss is fine, even for a result of 0

Complaint = str | None


class ConvergenceWarning(RuntimeWarning):
    """A result is less accurate than promised. Its `gap`, `radius` and `error` still hold."""


def warn_if_fit_inaccurate(fit: "Fit", solved: Solved, tol: float) -> None:
    _warn(_about_fit(fit, solved, tol))


def warn_if_swaps_inaccurate(swaps: "Swaps", batch: Problem, solved: Solved, tol: float) -> None:
    _warn(
        _about_gaps(swaps, batch, solved, tol)
        or _about_fit(swaps.fit, solved, tol)
        or _about_errors("differences", swaps.differences, swaps.error, batch, tol)
    )


def warn_if_leave_one_out_inaccurate(
    result: "LeaveOneOut", batch: Problem, solved: Solved, tol: float
) -> None:
    _warn(
        _about_gaps(result, batch, solved, tol)
        or _about_errors("losses", result.losses, result.error, batch, tol)
    )


def _warn(complaint: Complaint) -> None:
    if complaint:
        advice = "rescale the features by fixed constants, look for outliers, or raise alpha or tol"
        checks.warn(f"{complaint}; {advice}", ConvergenceWarning)


def _default_tolerance(size: Array | float) -> Array:
    return np.asarray(TOLERANCE * np.maximum(1.0, size))


def _missed(gaps: Array, tolerance: Array | float) -> Complaint:
    excess = gaps / tolerance
    worst = excess.argmax()
    if excess[worst] <= 1:
        return None
    return f"the certified gap is {gaps[worst]:.1e}, {excess[worst]:.2g} times the tolerance"


@np.errstate(all="ignore")
def _about_fit(fit: "Fit", solved: Solved, tol: float) -> Complaint:
    if tol:
        return _missed(np.array([fit.gap]), tol)
    size = 1.0 if fit.gap <= TOLERANCE else solved.size  # which costs a pass over S
    about_gap = _missed(solved.solution.gap, _default_tolerance(size))
    return about_gap or _about_radius(fit, solved.problem)


def _about_radius(fit: "Fit", f: Problem) -> Complaint:
    """A complaint if the radius is large beside w, and beside a w whose predictions reach y."""
    w_norm = np.linalg.norm(fit.w)
    x_norm = np.linalg.norm(f.column_rms)
    if fit.radius <= USELESS * w_norm or fit.radius * x_norm <= USELESS * typical(f.y):
        return None
    return f"w has the norm {w_norm:.3g}, but is certified only to +-{fit.radius:.2g}"


def _about_gaps(
    result: "Swaps | LeaveOneOut", batch: Problem, solved: Solved, tol: float
) -> Complaint:
    """Each swap is measured against the size of its own objective, which its z′ may add to."""
    gaps = result.gaps
    if tol:
        return _missed(gaps, tol)
    largest = gaps.max()
    if largest <= TOLERANCE or largest <= _default_tolerance(solved.size):  # size costs a pass
        return None
    W = result.W
    loss_new = movable_loss(batch.loss, rowwise_dot(W, batch.X_new), batch.y_new)
    sizes = solved.size + batch.R.value(W) + loss_new / batch.m
    return _missed(gaps, _default_tolerance(sizes))


def _about_errors(name: str, results: Array, errors: Array, f: Problem, tol: float) -> Complaint:
    """A complaint if an error is large beside its result, the others, and a typical loss."""
    sizes = np.abs(results)
    if tol or (errors <= USELESS * sizes).all():
        return None
    typical_loss = typical(f.loss.value(np.zeros_like(f.y), f.y))  # of w = 0
    largest = min(sizes.max(), typical_loss)
    allowed = np.maximum(USELESS * np.maximum(sizes, largest), HARMLESS * typical_loss)
    worst = (errors - allowed).argmax()
    if errors[worst] <= allowed[worst]:
        return None
    return (
        f"{name}[{worst}] is {results[worst]:.3g}, but is certified only to +-{errors[worst]:.2g}"
    )
