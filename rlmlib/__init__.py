"""Regularised loss minimisation with certified solutions and measured stability."""

from . import datasets
from .accuracy import ConvergenceWarning
from .domains import Ball, Box
from .learner import Fit, Learner
from .losses import Absolute, Hinge, KinkedLoss, Logistic, Loss, SmoothLoss, Squared, ZeroOne
from .regularizers import L2, ElasticNet
from .stability import LeaveOneOut, Swaps, leave_one_out, leave_one_out_path, replace_one
from .tables import Encoding, from_table

__all__ = [
    "L2",
    "Absolute",
    "Ball",
    "Box",
    "ConvergenceWarning",
    "ElasticNet",
    "Encoding",
    "Fit",
    "Hinge",
    "KinkedLoss",
    "Learner",
    "LeaveOneOut",
    "Logistic",
    "Loss",
    "SmoothLoss",
    "Squared",
    "Swaps",
    "ZeroOne",
    "datasets",
    "from_table",
    "leave_one_out",
    "leave_one_out_path",
    "replace_one",
]
