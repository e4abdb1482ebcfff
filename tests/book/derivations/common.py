"""What several derivations need."""

import numpy as np
from scipy.optimize import minimize_scalar

import rlmlib as rlm


def svm(alpha):
    return rlm.Learner(rlm.Hinge(), rlm.L2(alpha))


def ridge(alpha):
    return rlm.Learner(rlm.Squared(), rlm.L2(alpha))


def first(holds, up_to=10**6):
    """The smallest whole number for which a vectorised condition holds."""
    candidates = np.arange(1, up_to)
    return candidates[holds(candidates).argmax()]


def argmin(function):
    """Of a function of a positive number."""
    return np.exp(minimize_scalar(lambda t: function(np.exp(t)), tol=1e-12).x)


def mean_noise(n, scale):
    """The mean length of a vector in n dimensions whose density goes with exp(−‖b‖/scale)."""
    t = np.linspace(0, 100 * scale, 100_001)
    return np.average(t, weights=t ** (n - 1) * np.exp(-t / scale))
