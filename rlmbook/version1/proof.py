"""Kapitel 3: the proof of Satz 13.8 on five points."""

import numpy as np

from rlmbook.drawings import proof
from rlmbook.version1.shared import svm

_X, _Y, _SVM = np.array([0.9, 0.5, -0.7, 0.4, 1, 0.6]), np.array([1, 1, -1, -1, 1, -1]), svm(0.4)

step_by_step = proof.step_by_step(
    lambda w: np.append(_SVM.regularizer(w), _SVM.loss(w, _X, _Y) / 5),
    w_star=_SVM.fit(_X[:5], _Y[:5]).w,
    w_i=_SVM.fit(np.delete(_X, 4), np.delete(_Y, 4)).w,
    rho=1,
    sigma=_SVM.regularizer.sigma,
)
