"""From what the user passed to the problem that the solvers get, with all checks on the way."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import checks, subclasses
from .domains import EVERYWHERE, Ball, Box, Domain
from .losses import KinkedLoss, Loss, SmoothLoss
from .regularizers import ElasticNet
from .solvers.problem import Problem
from .solvers.strategy import MAX_SYSTEM

if TYPE_CHECKING:
    from .learner import Learner


def check_loss(loss: Loss) -> None:
    if not isinstance(loss, Loss):
        raise TypeError(f"loss must be a loss such as Hinge() or ZeroOne(), got {loss!r}")
    subclasses.not_overridden(loss, Loss, "__call__")


def check_parts(learner: "Learner") -> None:
    """Refuse a loss, a regulariser or a domain that the solvers would not honour."""
    check_loss(learner.loss)

    R = learner.regularizer
    if not isinstance(R, ElasticNet):
        raise TypeError(f"regularizer must be L2(…) or ElasticNet(…), got {R!r}")
    subclasses.not_overridden(R, ElasticNet, "__call__", "value", "sigma")

    M = learner.domain
    if not isinstance(M, Domain | None):
        raise TypeError(f"domain must be None, Ball(…) or Box(…), got {M!r}")
    if M is not None:
        base = Ball if isinstance(M, Ball) else Box
        subclasses.not_overridden(M, base, "_project", "_norm_range", "_bounds")


def pose(learner: "Learner", X: ArrayLike, y: ArrayLike) -> Problem:
    """The problem of minimising f = R + L_S over M, for the sample S = (X, y)."""
    loss = _convex(learner.loss)
    M = learner.domain or EVERYWHERE
    shape = checks.shape(X)
    if len(shape) == 2:
        checks.limit(min(shape), MAX_SYSTEM, "the smaller of X's two dimensions")
    X, y = checks.examples(X, y, loss.classification, names=feature_names(learner, X))
    return Problem.single(loss, learner.regularizer, M, X, y)


def pose_swaps(f: Problem, X_new: ArrayLike, y_new: ArrayLike, names: checks.Names) -> Problem:
    """The m problems of minimising f^i, where S^i has the i-th new example in the place of z_i."""
    shape = checks.shape(X_new)
    if shape and shape[0] != f.m:
        checks.features(X_new, "X_new")  # any other fault is the likelier cause
        raise ValueError(f"lengths differ: X_new has {shape[0]} rows, X has {f.m}")
    X_new, y_new = checks.examples(X_new, y_new, f.loss.classification, f.n, names, "_new")
    return f.swapped(X_new, y_new)


def feature_names(learner: "Learner", X: ArrayLike) -> checks.Names:
    """The columns that a data frame must have: those that a box's bounds name, or those of X."""
    M = learner.domain
    return M._names if isinstance(M, Box) and M._names else checks.column_names(X)


def _convex(loss: Loss) -> SmoothLoss | KinkedLoss:
    """The loss, if the solvers can minimise it. The certificate trusts its slopes."""
    if isinstance(loss, SmoothLoss):
        subclasses.check_slope(loss, loss.slope, "slope")
    elif isinstance(loss, KinkedLoss):
        subclasses.check_slope(loss, lambda p, y: np.where(p < y, *loss.slopes(y)), "slopes")
    else:
        raise ValueError(
            f"loss {loss} is not convex, or is neither a SmoothLoss nor a KinkedLoss; "
            "fit with a convex loss such as Hinge(), then evaluate with fit.loss(X, y, loss)"
        )
    return loss
