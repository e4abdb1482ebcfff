"""The certificates that need no pass over S: against exact arithmetic, and that they are used."""

from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import rlmlib as rlm
from rlmlib.posing import pose
from rlmlib.solvers import certificate, geometry, leverage, screening, smooth, strategy, taylor
from rlmlib.solvers.arithmetic import rounding
from rlmlib.solvers.rows import Rows

from .reference import LOSSES, minimiser, sample, swapped, value

M = 240  # enough for the logistic loss to be expanded, and for most kinks to be out of reach
kinked = pytest.mark.parametrize("loss", [rlm.Hinge(), rlm.Absolute()], ids=str)
pytestmark = pytest.mark.filterwarnings("ignore::rlmlib.ConvergenceWarning")


@pytest.fixture(autouse=True)
def sixty_digits():
    with localcontext(prec=60):
        yield


def hard_data(loss, kind, seed=0):
    """α, X, y, X_new and y_new, in the plane. Row 0 is the odd one."""
    (X, y), (X_new, y_new) = sample(loss, M, 2, seed), sample(loss, M, 2, seed + 1)
    if kind == "outlying row":
        X[0] *= 100
    elif kind == "outlying new row":
        X_new[0] *= 1e4
    elif kind == "outlying label":
        y[0] *= -1 if loss.classification else 1e6
    elif kind == "high leverage":  # row 0 alone has the second feature
        X[1:, 1] *= 1e-4
    elif kind == "repeated rows":
        X, y = X.round(), y.round()
    return {"tiny alpha": 1e-9, "large alpha": 1.0}.get(kind, 1e-3), X, y, X_new, y_new


KINDS = ["large alpha", "tiny alpha", "high leverage"]
KINDS += ["outlying row", "outlying new row", "outlying label"]


class Exact:
    """The objective in the plane: in fractions, or to sixty digits for the logistic loss."""

    def __init__(self, loss, alpha, X, y):
        self.loss = loss
        self.exact = np.vectorize(Decimal if loss == rlm.Logistic() else Fraction, otypes=[object])
        self.alpha, self.X, self.y = self.exact(alpha).item(), self.exact(X), self.exact(y)

    def losses(self, w, rows=slice(None)):
        p, y = self.X[rows] @ w, self.y[rows]
        if self.loss == rlm.Logistic():
            return np.array([(1 + each).ln() for each in np.exp(-y * p)])
        if self.loss == rlm.Hinge():
            return np.maximum(Fraction(0), 1 - y * p)
        return abs(p - y) if self.loss == rlm.Absolute() else (p - y) ** 2

    def __call__(self, w):
        return self.alpha * (w @ w) + self.losses(w).sum() / len(self.y)

    def derivatives(self, w):
        X, y, m = self.X, self.y, len(self.y)
        if self.loss == rlm.Squared():
            slope, curvature = 2 * (X @ w - y), 2
        else:
            wrong = 1 / (1 + np.exp(y * (X @ w)))
            slope, curvature = -y * wrong, wrong * (1 - wrong)
        hessian = (X.T * curvature) @ X / m + 2 * self.alpha * np.eye(2, dtype=object)
        return 2 * self.alpha * w + slope @ X / m, hessian

    def minimiser(self, guess):
        """The guess only saves time: the result is returned once it is proved optimal."""
        w = self.exact(guess)
        if isinstance(self.loss, rlm.KinkedLoss):
            return self.on_kinks(w)
        for _ in range(9):
            gradient, hessian = self.derivatives(w)
            if gradient @ gradient < 1e-60:
                return w
            w = w - solved(hessian, gradient)
        raise AssertionError("the guess is far off")

    def on_kinks(self, guess):
        X, y, unit = self.X, self.y, 2 * self.alpha * len(self.y)
        left, right = map(self.exact, self.loss.slopes(y.astype(float)))
        residual = X @ guess - y
        nearest = np.argsort(abs(residual.astype(float)))[:3]
        for basis in (list(each) for k in (2, 1, 0) for each in combinations(nearest, k)):
            a = np.where(residual < 0, left, right)
            a[basis] = 0
            w = -(a @ X) / unit
            if basis:
                a[basis] = unit * solved(X[basis] @ X[basis].T, X[basis] @ w - y[basis])
                w = w - a[basis] @ X[basis] / unit
            if ((left <= a) & (a <= right)).all() and (self.losses(w) == a * (X @ w - y)).all():
                return w
        raise AssertionError("the guess is far off")


def solved(H, g):
    if len(g) == 1:
        return g / H[0, 0]
    return (
        np.array([[H[1, 1], -H[0, 1]], [-H[1, 0], H[0, 0]]])
        @ g
        / (H[0, 0] * H[1, 1] - H[0, 1] * H[1, 0])
    )


def assert_certificates_hold(loss, alpha, *data):
    learner, (X, y) = rlm.Learner(loss, rlm.L2(alpha)), data[:2]
    swaps, loo = rlm.replace_one(learner, *data), rlm.leave_one_out(learner, X, y)
    f = Exact(loss, alpha, X, y)
    best = f.minimiser(swaps.fit.w)
    for result, values in (swaps, swaps.differences), (loo, loo.losses):
        for i in {0, 1 + result.gaps[1:].argmax()}:
            rest = np.delete(X, i, axis=0), np.delete(y, i)
            f_i = Exact(loss, alpha, *(swapped(*data, i) if result is swaps else rest))
            best_i = f_i.minimiser(result.W[i])
            assert f_i(f.exact(result.W[i])) - f_i(best_i) <= result.gaps[i]
            true = f.losses(best_i, [i]) - (f.losses(best, [i]) if result is swaps else 0)
            assert abs(f.exact(values[i]) - true) <= result.error[i]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("loss", LOSSES, ids=str)
def test_true_errors_never_exceed_the_certificates(loss, kind):
    assert_certificates_hold(loss, *hard_data(loss, kind))


def far_off(loss, kind):
    """The swaps, the minimum of S, and weights from 1e-6 to 10 away from it."""
    alpha, *data = hard_data(loss, kind)
    whole = pose(rlm.Learner(loss, rlm.L2(alpha)), *data[:2])
    base, directions = strategy.solve(whole, 0.0), np.random.default_rng(0).normal(size=(M, 2))
    return whole.swapped(*data[2:]), base, base.w + np.geomspace(10, 1e-6, M)[:, None] * directions


@pytest.mark.parametrize("kind", KINDS)
def test_the_remainder_covers_what_the_expansion_leaves_out(kind):
    problem, base, W = far_off(loss := rlm.Logistic(), kind)
    expansion = taylor.LogisticExpansion(problem, taylor.Expansion(problem, loss, base.w))
    by_pass = certificate.duality_gap(problem, W, certificate.tangents(problem, loss, W))
    expanded = certificate.duality_gap(problem, W, expansion.lines(problem, W))
    assert (expanded.gap >= by_pass.computed).all()
    assert expanded.gap[-20:] == pytest.approx(by_pass.gap[-20:], rel=1e-3, abs=0)


@pytest.mark.parametrize("kind", [*KINDS, "repeated rows"])
@kinked
@np.errstate(all="ignore")  # as in the solver: rows of zeros are at no finite distance
def test_screening_misses_no_row_that_crosses_its_kink(loss, kind):
    problem, base, W = far_off(loss, kind)
    rows = Rows(problem, loss, base.w, base.a, max_tied=M)
    few = screening.Screening(problem, rows, candidates=5)
    A, a_new = np.tile(rows.a, (M, 1)), loss.slopes(problem.y_new)[0]
    screened = certificate.duality_gap(problem, W, few.lines(problem, W, A[:, few.near], a_new))
    np.fill_diagonal(A, 0)
    by_pass = certificate.certify(problem, W, A + np.diag(a_new))
    assert screened.computed == pytest.approx(by_pass.computed, rel=1e-9, abs=1e-15)


@pytest.mark.parametrize("loss", LOSSES, ids=str)
def test_a_swap_looks_at_few_rows(loss, monkeypatch):
    m, looks = 5000, []
    data = *sample(loss, m, 3, seed=0), *sample(loss, m, 3, seed=1)
    data[0][0] *= 100  # an outlier must not cost every other swap a pass
    predict, slacks = certificate.Problem.predict, screening.slacks

    def counted(result):
        looks.append(result.size)
        return result

    monkeypatch.setattr(certificate.Problem, "predict", lambda *args: counted(predict(*args)))
    monkeypatch.setattr(screening, "slacks", lambda *args: counted(slacks(*args)))
    learner = rlm.Learner(loss, rlm.L2(1e-2))
    assert rlm.replace_one(learner, *data).gaps.max() <= 1e-11
    assert rlm.leave_one_out(learner, *data[:2]).gaps.max() <= 1e-11
    assert sum(looks) < 2 * m * m / 20


def awkward(loss, kind, seed):
    """α, X and y on which pivots meet ties, rounding, or a basis of nearly all rows."""
    X, y = sample(loss, *{"categories": (3000, 4), "wide": (30, 90)}.get(kind, (400, 6)), seed)
    if kind == "categories":  # the columns of each category add up to the constant
        X, y = np.column_stack([X > 0, X <= 0, np.ones(len(X))]) / 2, y.round()
    elif kind == "unscaled":
        X = (X + 3) * np.geomspace(0.1, 300, 6)
    return 1e-8 if kind == "tiny alpha" else 1e-3, X, y


@pytest.mark.parametrize("kind", ["ordinary", "categories", "unscaled", "wide", "tiny alpha"])
@kinked
def test_pivots_find_the_minima_and_leave_newton_little(loss, kind, monkeypatch):
    left, general = [], strategy._general
    monkeypatch.setattr(strategy, "_general", lambda b, **k: left.append(len(b)) or general(b, **k))
    (alpha, X, y), (_, X_new, y_new) = awkward(loss, kind, 0), awkward(loss, kind, 1)
    learner = rlm.Learner(loss, rlm.L2(alpha))
    swaps = rlm.replace_one(learner, X, y, X_new, y_new)
    assert max(swaps.gaps.max(), rlm.leave_one_out(learner, X, y).gaps.max()) <= 1e-10
    assert sum(left) <= (2 * len(y) / 4 if kind == "unscaled" else 0)  # of two runs
    S_i = swapped(X, y, X_new, y_new, i := np.linalg.norm(swaps.W - swaps.fit.w, axis=1).argmax())
    best = value(learner, *S_i, minimiser(learner, *S_i))
    assert value(learner, *S_i, swaps.W[i]) <= best + swaps.gaps[i]


class Steeper(rlm.Logistic):
    """The logistic loss of 3p, whose higher derivatives are not those of its parent."""

    max_curvature = 9 / 4

    def value(self, p, y):
        return super().value(3 * p, y)

    def slope(self, p, y):
        return 3 * super().slope(3 * p, y)

    def curvature(self, p, y):
        return 9 * super().curvature(3 * p, y)


def test_a_subclass_does_not_inherit_the_expansion():
    alpha, X, y, X_new, y_new = hard_data(Steeper(), "large alpha")
    assert smooth.MIN_ROWS + 2**2 <= M
    swaps = rlm.replace_one(rlm.Learner(Steeper(), rlm.L2(alpha)), X, y, X_new, y_new)
    for i in range(0, M, 20):
        f_i = Exact(rlm.Logistic(), alpha, *swapped(3 * X, y, 3 * X_new, y_new, i))
        gradient, _ = f_i.derivatives(f_i.exact(swaps.W[i]))
        assert float(gradient @ gradient) / (4 * alpha) <= swaps.gaps[i]


@pytest.mark.parametrize(
    ("learner", "shape", "refused"),
    [
        *((rlm.Learner(loss, rlm.L2(1)), (10**6, 20), False) for loss in LOSSES),
        (rlm.Learner(rlm.Squared(), rlm.L2(1)), (10**5, 300), False),
        (rlm.Learner(rlm.Logistic(), rlm.L2(1)), (10**5, 300), True),
        (rlm.Learner(rlm.Hinge(), rlm.L2(1)), (100, 10**5), False),
        (rlm.Learner(Steeper(), rlm.L2(1)), (10**6, 20), True),
        (rlm.Learner(rlm.Hinge(), rlm.L2(1), rlm.Ball(1)), (10**6, 20), True),
        (rlm.Learner(rlm.Hinge(), rlm.ElasticNet(1, 1)), (10**6, 20), True),
    ],
)
def test_the_size_limit_follows_the_method(learner, shape, refused, monkeypatch):
    monkeypatch.setattr(rlm.stability, "pose", lambda *_: 1 / 0)  # the first step past the limit
    with pytest.raises(ValueError if refused else ZeroDivisionError, match="size limit|by zero"):
        rlm.leave_one_out(learner, np.broadcast_to(1.0, shape), np.ones(shape[0]))


def test_ridge_leaves_out_without_forming_weights(monkeypatch):
    learner, (X, y) = rlm.Learner(rlm.Squared(), rlm.L2(1e-3)), sample(rlm.Squared(), 500, 4, 0)
    formed, weights = [], leverage._weights
    monkeypatch.setattr(leverage, "_weights", lambda *parts: formed.append(1) or weights(*parts))
    loo = rlm.leave_one_out(learner, X, y)
    assert "m=500" in repr(loo) and loo.error.max() < 1e-3 and not formed

    refit = np.linalg.solve(X[1:].T @ X[1:] + 499e-3 * np.eye(4), X[1:].T @ y[1:])
    X[:] = y[:] = 0  # the caller may reuse the arrays before W is formed
    assert loo.W[0] == pytest.approx(refit, abs=1e-12)
    assert loo.W is loo.W and not loo.W.flags.writeable and formed == [1]


def test_a_path_of_ridge_decomposes_once_and_gives_the_refits(monkeypatch):
    X, y = sample(rlm.Squared(), 60, 4, 0)
    made, axes = [], geometry.PrincipalAxes
    monkeypatch.setattr(geometry, "PrincipalAxes", lambda *parts: made.append(1) or axes(*parts))
    alphas = [1, 1e-6, 1e-2]
    path = rlm.leave_one_out_path(rlm.Learner(rlm.Squared(), rlm.L2(7)), X, y, alphas)
    assert made == [1]
    for alpha, loo in zip(alphas, path, strict=True):
        for i in range(60):
            X_i, y_i = np.delete(X, i, axis=0), np.delete(y, i)
            refit = np.linalg.solve(X_i.T @ X_i + 59 * alpha * np.eye(4), X_i.T @ y_i)
            assert loo.W[i] == pytest.approx(refit, abs=1e-12)
            assert abs(loo.losses[i] - (X[i] @ refit - y[i]) ** 2) <= loo.error[i] < 1e-2


@pytest.mark.filterwarnings("ignore:Solution may be inaccurate")
def test_a_path_keeps_the_loss_l1_and_the_domain():
    X, y = sample(rlm.Hinge(), 20, 3, 0)
    given, wanted = (
        rlm.Learner(rlm.Hinge(), rlm.ElasticNet(a, 0.02), rlm.Ball(1)) for a in (7, 0.01)
    )
    [loo] = rlm.leave_one_out_path(given, X, y, [0.01])
    assert loo.W[0] == pytest.approx(minimiser(wanted, X[1:], y[1:]), abs=1e-4)


@pytest.mark.parametrize("kind", [*KINDS, "repeated rows", "equal columns", "unscaled"])
@np.errstate(all="ignore")  # as in the solver
def test_the_gaps_of_the_leverages_hold_even_where_they_are_too_wide_to_be_used(kind):
    alpha, X, y, _, _ = hard_data(loss := rlm.Squared(), kind)
    if kind == "equal columns":
        alpha, X = 1e-12, X[:, [0, 0]]
    elif kind == "unscaled":
        X = X * [1e5, 1] + [0, 1e4]
    g = pose(rlm.Learner(loss, rlm.L2(alpha)), X, y)
    left_out = leverage.solve(strategy.solve(g))
    for i in {0, 1 + left_out.gap[1:].argmax()}:
        g_i = Exact(loss, alpha, *swapped(X, y, 0 * X, y, i))
        w = g_i.exact(left_out.form_W()[i])
        assert g_i(w) - g_i(g_i.minimiser(w)) <= left_out.gap[i]
        p_error = np.linalg.norm(X[i]) * left_out.w_size[i] * rounding(2)
        assert abs(g_i.exact(X[i]) @ w - g_i.exact(left_out.p[i])) <= 2 * p_error
