"""The five checks that released notebooks call without defining them. Frozen: add nothing.

Their results are in released.json, so that a build can leave out those of withheld exercises.
"""

import json
from importlib.resources import files

import numpy as np

import rlmlib as rlm

from .programs import Case, Program
from .registry import define

_X, _Y = np.array([[1.0, 2], [-1, 0.5], [0.5, -1]]), np.array([1.0, -1, 1])
_U, _V = np.array([1.0, 2]), np.array([-2.0, 0.5])
_ALPHAS = [0.1, 0.001, 10, 0.03, 1, 0.3, 0.01, 3]
_SVM, _RIDGE = rlm.Learner(rlm.Hinge(), rlm.L2(1)), rlm.Learner(rlm.Squared(), rlm.L2(0.5))

_CASES: dict[str, list[Case]] = {
    "1.2": [(_U, _X, _Y), (_V, _X, _Y), (_U / 4, _X[:2], -_Y[:2])],
    "2.4": [
        (rlm.L2(3), _U, _V, 0.5),
        (rlm.ElasticNet(1, 2), _U, _V, 0.2),
        (rlm.ElasticNet(2, 0.5), _V, -_U, 0.9),
    ],
    "3.5": [
        (_SVM, _X, _Y, 2, _V, 1.0),
        (_RIDGE, _X, _Y, 1, _U, -2.5),
        (_RIDGE, _X, _Y, 2, _X[2], 1.5),
    ],
    "4.4": [
        (_ALPHAS, (_X, _Y), (_X, 0.9 * _Y)),
        (_ALPHAS, (_X, _Y), (_X, 0.5 * _Y)),
        (_ALPHAS[:5], (_X, _Y), (_X[:2], np.array([1.0, 0.3]))),
        (_ALPHAS[3:], (_X, _Y), (2 * _X, np.array([2.0, -2, -1]))),
    ],
    "11.1": [(1.0, 100, 2.0), (0.05, 30, 3.0), (4.0, 10, 0.5)],
}


def define_released(number: str) -> None:
    results = json.loads((files(__package__) / "released.json").read_bytes())
    define(number, Program(_CASES[number], **results[number]))
