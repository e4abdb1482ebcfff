"""The ρ of Theorem 13.8, and the bound on ‖w*‖ that gives the squared loss one."""

import math

from . import checks
from .domains import Domain
from .losses import Loss, Squared
from .regularizers import ElasticNet


def rho_at_minimisers(
    loss: Loss, R: ElasticNet, M: Domain, x_norm: float, y_max: float | None, n: int | None
) -> float:
    """A Lipschitz constant of the loss on a ball that holds the minimiser of every sample.

    The proof of Theorem 13.8 uses the Lipschitz condition only between w* and w^i, which are both
    minimisers. So ρ need not hold on all of M: it is enough on the ball ‖w‖ ≤ w_norm found below.
    """
    if n is not None:
        n = checks.count(n, "n")
    least_norm, greatest_norm = M._norm_range(n)  # of the points of M
    lipschitz_everywhere = math.isfinite(loss.max_slope(math.inf, math.inf))
    if lipschitz_everywhere:
        return loss.rho(x_norm, y_max=y_max)
    if y_max is None:
        raise ValueError(f"{loss} is not Lipschitz on all of R^n: give y_max, a bound on |y|")
    if math.isinf(least_norm):
        raise ValueError(f"with {M} the bound depends on the number of features: give n")

    # The point u of M nearest to 0 minimises R. Let d = ‖w* − u‖, and let ρ bound the slope at u.
    # Lemma 13.5 for R and for f, added up, gives σd² ≤ L_S(u) − L_S(w*), and by convexity that is
    # at most ρd. So the loss pulls w* at most ρ/σ away from u.
    pull = loss.rho(x_norm, w_norm=least_norm, y_max=y_max) / R.sigma
    w_norm = min(greatest_norm, least_norm + pull)
    if type(loss) is Squared and least_norm == 0:  # a subclass may have another formula
        # The other bound of Theorem 8.1. Its proof only moves w* towards 0, which stays within M.
        w_norm = min(w_norm, float(y_max) / (2 * math.sqrt(R.alpha)))
    return loss.rho(x_norm, w_norm=w_norm, y_max=y_max)
