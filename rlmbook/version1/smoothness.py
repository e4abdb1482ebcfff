"""Chapter 8."""

import numpy as np

from rlmbook.drawings import smoothness as drawings
from rlmbook.figures import Slider
from rlmbook.figures.style import steps
from rlmbook.version1.shared import ridge


def _gap_and_bounds(alpha: float, m: int, noise: float) -> list[float]:
    """For x = 1 and y = 0.1 ± noise, w* is the mean label over 1 + α, with known moments."""
    shrink, variance = 1 / (1 + alpha), noise**2 / m
    training = noise**2 - variance + (1 - shrink) ** 2 * (0.1**2 + variance)
    factors = 16 * alpha * m / (2 * alpha * m - 2) ** 2, 96 / (alpha * m)
    delta = ridge(alpha).stability_bound(m, 1, 1)
    return [2 * shrink * variance, *(factor * training for factor in factors), delta]


length_of_solution = drawings.length_of_solution(
    lambda alpha, x: ridge(alpha).fit([x], [1]).w[0],
    lambda alpha: (1 / (2 * alpha**0.5), 1 / alpha),
    np.logspace(-3, 2, 51).tolist(),
    x=Slider("Datenpunkt x", [0.05, *steps(0.1, 1, 0.1)], 0.3),
)
smooth_bounds = drawings.smooth_bounds(
    _gap_and_bounds,
    [20, 40, 80, 160],
    noise=Slider("Rauschen", [0.02, 0.05, 0.15, 0.5], 0.15),
    alpha=Slider("Stärke α", [0.2, 0.5, 1, 2], 0.5),
)
