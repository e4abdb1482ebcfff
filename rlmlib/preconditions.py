"""What `replace_one` and `leave_one_out` refuse before they start."""

from numpy.typing import ArrayLike

from . import checks, subclasses
from .learner import Learner
from .losses import KinkedLoss, Logistic, Squared
from .solvers.strategy import Progress

MAX_WORK = 10**12  # operations to solve and certify all m samples, up to a small factor


def check_preconditions(learner: Learner, X: ArrayLike, progress: Progress | None) -> None:
    """Refuse arguments of the wrong kind, and an X that would take too long."""
    if not isinstance(learner, Learner):
        raise TypeError(f"learner must be a Learner, got {learner!r:.60}")
    subclasses.not_overridden(learner, Learner, "fit")
    if not (progress is None or callable(progress)):
        raise TypeError(f"progress must be a function of (done, m), got {progress!r}")

    shape = checks.shape(X)
    m = shape[0] if len(shape) > 0 else 1
    n = shape[1] if len(shape) > 1 else 1
    work, formula = min(_work_of_methods(learner, m, n))
    checks.limit(work, MAX_WORK, f"{formula} for X")


def _work_of_methods(learner: Learner, m: int, n: int) -> list[tuple[int, str]]:
    """The number of operations, and its formula, for each method that suits the learner."""
    loss = learner.loss
    methods = [(m * m * n, "m*m*n")]  # a pass over S for each sample
    if learner.domain is None and learner.regularizer.l1 == 0:
        if type(loss) is Squared:
            methods.append((m * n**2, "m*n**2"))
        elif type(loss) is Logistic or isinstance(loss, KinkedLoss):
            methods.append((m * n**3, "m*n**3"))
    return methods
