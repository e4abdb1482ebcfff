"""rlmlib beside scikit-learn on one thread. Prints the tables of docs/benchmarks.md.

Arguments choose among the tables: peers, growth, constrained, wide. The first two are the default.
"""

import sys
import time
import tracemalloc
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge, RidgeCV
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

import rlmlib as rlm
from rlmlib.arrays import Array

ALPHA = 1e-3
M = 2000
N = 20
ALPHAS = np.geomspace(1e-4, 1, 20)
TURNS = 5  # the two sides take turns, so that a change in the machine's load hits both
REFITS = 5  # in one turn; their median stands for each refit of the loop
LEARNERS = [
    rlm.Learner(loss, rlm.L2(ALPHA)) for loss in (rlm.Squared(), rlm.Logistic(), rlm.Hinge())
]
SCALES = {"entries ≈ 1": 1.0, "‖x‖ ≈ 1": N**-0.5}

Fitter = Callable[[rlm.Learner, Array, Array], Any]


class Race(NamedTuple):
    ours: float  # milliseconds
    theirs: float
    gap: float  # our largest
    distance: float  # between the two answers


def sample(learner: rlm.Learner, m: int, scale: float, seed: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, N))
    target = X.sum(axis=1) / N**0.5 + 0.5 * rng.normal(size=m)
    return X * scale, np.sign(target) if learner.loss.classification else target


def peer_fit(learner: rlm.Learner, X: Array, y: Array) -> Any:
    alpha = learner.regularizer.alpha
    C = 1 / (2 * alpha * len(y))
    if learner.loss == rlm.Squared():
        peer = Ridge(alpha=alpha * len(y))
    elif learner.loss == rlm.Logistic():
        peer = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-9)
    else:
        peer = LinearSVC(C=C, loss="hinge", tol=1e-8, max_iter=10**6, random_state=0)
    peer.fit_intercept = False
    return peer.fit(X, y).coef_.ravel()


def own_fit(learner: rlm.Learner, X: Array, y: Array) -> Array:
    return learner.fit(X, y).w


def timed(job: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    """The median CPU time in milliseconds, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = job()
        times.append(1000 * (time.process_time() - start))
    return float(np.median(times)), result


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def turn(
    learner: rlm.Learner, data: tuple[Array, ...], fit: Fitter, seed: int, repeats: int = 1
) -> Race:
    """All swaps, or leave-one-out if `data` has no replacements, beside a loop over `fit`."""
    X, y, *new = data
    measure: Any = rlm.replace_one if new else rlm.leave_one_out
    ours, result = timed(partial(measure, learner, *data), repeats)
    times = []
    distances = []
    for i in np.random.default_rng(seed).choice(len(y), REFITS):
        X_i = np.delete(X, i, axis=0)
        y_i = np.delete(y, i)
        if new:
            X_new, y_new = new
            X_i = np.insert(X_i, i, X_new[i], axis=0)
            y_i = np.insert(y_i, i, y_new[i])
        milliseconds, w = timed(partial(fit, learner, X_i, y_i), 1)
        times.append(milliseconds)
        distances.append(float(np.linalg.norm(result.W[i] - w)))
    # The median forgives the peer its few fits that take a thousand times as long.
    return Race(ours, len(y) * float(np.median(times)), result.gaps.max(), max(distances))


def combined(turns: list[Race], average: Callable[..., Any]) -> Race:
    ours, theirs, gaps, distances = zip(*turns, strict=True)
    return Race(average(ours), average(theirs), max(gaps), max(distances))


def race_swaps(learner: rlm.Learner, scale: float) -> Race:
    data = *sample(learner, M, scale, 0), *sample(learner, M, scale, 1)
    return combined([turn(learner, data, peer_fit, k, 3) for k in range(TURNS)], np.median)


def race_leave_one_out(learner: rlm.Learner, scale: float) -> Race:
    X, y = sample(learner, M, scale, 0)
    learners = [replace(learner, regularizer=rlm.L2(alpha)) for alpha in ALPHAS]
    if learner.loss != rlm.Squared():
        few = enumerate(learners[::5])  # both sides treat each α on its own
        return combined([turn(each, (X, y), peer_fit, k) for k, each in few], sum)

    def every_alpha() -> list[tuple[Array, float]]:
        results = (rlm.leave_one_out(each, X, y) for each in learners)
        return [(result.losses, result.gaps.max()) for result in results]

    peer = RidgeCV(ALPHAS * (M - 1), fit_intercept=False, store_cv_results=True)
    turns = []
    for _ in range(TURNS):
        ours, results = timed(every_alpha, 3)
        theirs, _ = timed(partial(peer.fit, X, y), 3)
        losses, gaps = zip(*results, strict=True)
        turns.append(Race(ours, theirs, max(gaps), np.abs(peer.cv_results_.T - losses).max()))
    return combined(turns, np.median)


def race_fit(learner: rlm.Learner, scale: float) -> Race:
    X, y = sample(learner, 100_000, scale, 0)
    turns = []
    for _ in range(TURNS):
        ours, fit = timed(partial(learner.fit, X, y), 1)
        theirs, w = timed(partial(peer_fit, learner, X, y), 1)
        turns.append(Race(ours, theirs, fit.gap, float(np.linalg.norm(fit.w - w))))
    return combined(turns, np.median)


def cells(race: Race) -> tuple[str, ...]:
    ours, theirs, gap, apart = race
    ratio = f"{theirs / ours:,.{0 if theirs > 5 * ours else 2}f}×"
    return f"{ours:,.1f} ms", f"{theirs:,.1f} ms", ratio, f"{gap:.0e}", f"{apart:.0e}"


def peers() -> None:
    header("job", "loss", "data", "rlmlib", "scikit-learn", "ratio", "largest gap", "distance")
    jobs = {"all swaps": race_swaps, "leave-one-out": race_leave_one_out, "one fit": race_fit}
    for (job, race), learner, (name, scale) in product(jobs.items(), LEARNERS, SCALES.items()):
        if learner.loss != rlm.Squared() or scale != 1:  # a closed form takes the same time
            row(job, learner.loss, name, *cells(race(learner, scale)))


def constrained() -> None:
    header(
        "with", "loss", "data", "all swaps", "loop over `fit`", "ratio", "largest gap", "distance"
    )
    name = "‖x‖ ≈ 1"
    scale = SCALES[name]
    for kind, plain in product(("Ball", "Box", "l1"), LEARNERS):
        data = *sample(plain, M // 2, scale, 0), *sample(plain, M // 2, scale, 1)
        w = plain.fit(*data[:2]).w
        learner = {  # each cuts well into the unconstrained solution
            "Ball": replace(plain, domain=rlm.Ball(float(np.linalg.norm(w)) / 2)),
            "Box": replace(plain, domain=rlm.Box(0, np.median(w))),
            "l1": replace(plain, regularizer=rlm.ElasticNet(ALPHA, 0.05 * scale)),
        }[kind]
        row(kind, plain.loss, name, *cells(turn(learner, data, own_fit, 0)))


def peak_megabytes(job: Callable[[], Any]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def all_swaps(learner: rlm.Learner, m: int, scale: float) -> Callable[[], Any]:
    data = *sample(learner, m, scale, 0), *sample(learner, m, scale, 1)
    return partial(rlm.replace_one, learner, *data)


def growth() -> None:
    header("all swaps", "data", "m = 2,000", "m = 20,000", "growth", "m = 200,000")
    learners = [*LEARNERS, rlm.Learner(rlm.Absolute(), rlm.L2(ALPHA))]
    for learner, (name, scale) in product(learners, SCALES.items()):
        jobs = [all_swaps(learner, m, scale) for m in (M, 10 * M)]
        sizes = [peak_megabytes(job) for job in jobs]
        times = timed(jobs[0], 3)[0], timed(jobs[1], 1)[0]
        costs = (f"{ms:,.0f} ms, {mb:.1f} MB" for ms, mb in zip(times, sizes, strict=True))
        factors = f"{times[1] / times[0]:.1f}×, {sizes[1] / sizes[0]:.1f}×"
        large = "" if scale == 1 else f"{timed(all_swaps(learner, 100 * M, scale), 1)[0]:,.0f} ms"
        row(learner.loss, name, *costs, factors, large)
    header("one fit", *(str(learner.loss) for learner in LEARNERS))
    for m in 10_000, 1_000_000:
        jobs = [partial(learner.fit, *sample(learner, m, 1, 0)) for learner in LEARNERS]
        costs = (f"{timed(job, 1)[0]:,.0f} ms, {peak_megabytes(job):.1f} MB" for job in jobs)
        row(f"m = {m:,}", *costs)


def wide() -> None:
    """How often a fit warns on unscaled real data with fewer rows than features."""
    header("α", "fits", "gap missed", "radius useless")
    loaders = datasets.load_breast_cancer, datasets.load_wine, datasets.load_digits
    tables = [load(return_X_y=True) for load in loaders]
    tables.append(datasets.load_diabetes(return_X_y=True, scaled=False))
    losses = rlm.Squared(), rlm.Logistic(), rlm.Hinge(), rlm.Absolute()
    domains = None, rlm.Ball(0.4), rlm.Box(-0.05, 0.2)
    for alpha in 1e-6, 1e-8, 1e-10:
        rng = np.random.default_rng(0)
        cases = list(product(tables, losses, (0, 0.03), domains))
        with warnings.catch_warnings(record=True, action="always") as caught:
            for (X, y), loss, l1, domain in cases:
                rows = rng.choice(len(y), rng.integers(3, X.shape[1]), replace=False)
                labels = np.where(y > y.mean(), 1, -1) if loss.classification else y
                rlm.Learner(loss, rlm.ElasticNet(alpha, l1), domain).fit(X[rows], labels[rows])
        about_gap = Counter("gap" in str(each.message) for each in caught)
        row(f"{alpha:.0e}", len(cases), about_gap[True], about_gap[False])


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)  # the column "distance" tells
    with threadpool_limits(1):
        for table in peers, growth, constrained, wide:
            if table.__name__ in (sys.argv[1:] or ["peers", "growth"]):
                table()
