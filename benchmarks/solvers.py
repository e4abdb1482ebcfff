"""rlmlib beside scikit-learn on one thread. Prints the tables of docs/benchmarks.md.

Arguments choose among the tables: peers, growth, overlapping, uneven, constrained, wide. The first
two are the default.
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
SEEDS = 20  # of uneven data, where the worst one counts
REFITS = 5  # in one turn; their median stands for each refit of the loop
RIDGE = rlm.Learner(rlm.Squared(), rlm.L2(ALPHA))
LOGISTIC = rlm.Learner(rlm.Logistic(), rlm.L2(ALPHA))
SVM = rlm.Learner(rlm.Hinge(), rlm.L2(ALPHA))
LEARNERS = RIDGE, LOGISTIC, SVM

BESIDE_PEER = "rlmlib", "scikit-learn", "ratio", "largest gap", "distance"

Sample = tuple[Array, Array]
Data = Callable[[rlm.Learner, int, int], Sample]  # of the learner, m and a seed
Fitter = Callable[[rlm.Learner, Array, Array], Any]


class Race(NamedTuple):
    ours: float  # milliseconds
    theirs: float
    gap: float  # our largest
    distance: float  # between the two answers


def linear(learner: rlm.Learner, m: int, seed: int, scale: float = 1.0) -> Sample:
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, N))
    target = X.sum(axis=1) / N**0.5 + 0.5 * rng.normal(size=m)
    return X * scale, np.sign(target) if learner.loss.classification else target


def two_clouds(learner: rlm.Learner, m: int, seed: int, n: int = N) -> Sample:
    """Classes that overlap so much that a sixth of the examples lies on the wrong side."""
    rng = np.random.default_rng(seed)
    y = rng.choice([-1.0, 1.0], m)
    return (rng.normal(size=(m, n)) + y[:, None] / n**0.5) / n**0.5, y


def numbers(m: int, seed: int, share: float = 0.5, step: float = 0.0) -> Sample:
    """Five numbers, rounded to `step`, and a constant. This share of the labels is +1."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([rng.uniform(-1, 1, (m, 5)), np.ones(m)])
    if step:
        X = (X / step).round() * step
    X /= 6**0.5
    score = 2 * X[:, 0] + rng.normal(size=m)
    return X, np.where(score > np.quantile(score, 1 - share), 1.0, -1.0)


def table(m: int, seed: int, category_decides: float = 0.0) -> Sample:
    """Three numbers, two categories and a constant, as an `Encoding` would give them.

    The first category decides this share of the labels. The others follow a number, with noise.
    """
    rng = np.random.default_rng(seed)
    values = rng.uniform(-1, 1, (m, 3))
    first = rng.integers(3, size=m)
    second = rng.integers(4, size=m)
    X = np.column_stack([values, np.eye(3)[first], np.eye(4)[second], np.ones(m)]) / 6**0.5
    by_category = np.where(first == 0, 1.0, -1.0)
    by_number = np.sign(values[:, 0] + 0.5 * rng.normal(size=m))
    return X, np.where(rng.random(m) < category_decides, by_category, by_number)


DATA: dict[str, Data] = {"entries ≈ 1": linear, "‖x‖ ≈ 1": partial(linear, scale=N**-0.5)}
UNEVEN: dict[Callable[..., Sample], dict[str, dict[str, float]]] = {
    numbers: {"10 % rare": {"share": 0.1}, "1 % rare": {"share": 0.01}, "repeated": {"step": 0.5}},
    table: {
        "category decides all": {"category_decides": 1.0},
        "category decides 90 %": {"category_decides": 0.9},
    },
}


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


def race_swaps(learner: rlm.Learner, sample: Data) -> Race:
    data = *sample(learner, M, 0), *sample(learner, M, 1)
    return combined([turn(learner, data, peer_fit, k, 3) for k in range(TURNS)], np.median)


def race_leave_one_out(learner: rlm.Learner, sample: Data, m: int = M, path: bool = True) -> Race:
    X, y = sample(learner, m, 0)
    learners = [replace(learner, regularizer=rlm.L2(alpha)) for alpha in ALPHAS]
    if learner.loss != rlm.Squared():
        few = enumerate(learners[::5])  # both sides treat each α on its own
        return combined([turn(each, (X, y), peer_fit, k) for k, each in few], sum)

    def every_alpha() -> list[tuple[Array, float]]:
        one_by_one = (rlm.leave_one_out(each, X, y) for each in learners)
        results = rlm.leave_one_out_path(learner, X, y, ALPHAS) if path else one_by_one
        return [(result.losses, result.gaps.max()) for result in results]

    peer = RidgeCV(ALPHAS * (m - 1), fit_intercept=False, store_cv_results=True)
    turns = []
    for _ in range(TURNS):
        ours, results = timed(every_alpha, 3)
        theirs, _ = timed(partial(peer.fit, X, y), 3)
        losses, gaps = zip(*results, strict=True)
        turns.append(Race(ours, theirs, max(gaps), np.abs(peer.cv_results_.T - losses).max()))
    return combined(turns, np.median)


def race_fit(learner: rlm.Learner, sample: Data) -> Race:
    X, y = sample(learner, 100_000, 0)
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
    header("job", "loss", "data", *BESIDE_PEER)
    jobs = {"all swaps": race_swaps, "leave-one-out": race_leave_one_out, "one fit": race_fit}
    for (job, race), learner, (name, sample) in product(jobs.items(), LEARNERS, DATA.items()):
        if learner.loss != rlm.Squared() or sample != linear:  # a closed form takes the same time
            row(job, learner.loss, name, *cells(race(learner, sample)))
    name = "‖x‖ ≈ 1"
    for path, job in (True, "leave-one-out"), (False, "the same, a call for each α"):
        large = race_leave_one_out(RIDGE, DATA[name], 10 * M, path)
        row(f"{job}, m = {10 * M:,}", RIDGE.loss, name, *cells(large))


def overlapping() -> None:
    header("job", "loss", *BESIDE_PEER)
    jobs = {"all swaps": race_swaps, "one fit": race_fit}
    for (job, race), learner in product(jobs.items(), (LOGISTIC, SVM)):
        row(job, learner.loss, *cells(race(learner, two_clouds)))
    header("logistic swaps", f"m = {10 * M:,}")
    for n in 10, 200:
        milliseconds, _ = timed(all_swaps(LOGISTIC, 10 * M, partial(two_clouds, n=n)), 1)
        row(f"n = {n}", f"{milliseconds:,.0f} ms")


def both_times(learner: rlm.Learner, S: Sample, new: Sample) -> tuple[float, float, float]:
    """The milliseconds of leave-one-out and of all swaps, and their largest gap."""
    of_left_out, left_out = timed(partial(rlm.leave_one_out, learner, *S), 1)
    of_swaps, swaps = timed(partial(rlm.replace_one, learner, *S, *new), 1)
    return of_left_out, of_swaps, max(left_out.gaps.max(), swaps.gaps.max())


def uneven() -> None:
    """The worst seed of each kind of data, beside the median seed of its balanced form."""
    header("loss", "m", "α", "data", "leave-one-out", "all swaps", "largest gap")
    # Short runs are repeated, since one burst of load would make a seed the worst.
    settings: list[tuple[rlm.Loss, Callable[..., Sample], int, float, int]] = [
        (rlm.Hinge(), numbers, 8000, 1e-3, 2),
        (rlm.Hinge(), table, 20_000, 1e-6, 1),
        (rlm.Logistic(), numbers, 8000, 1e-6, 2),
        (rlm.Logistic(), numbers, 20_000, 1e-6, 1),
    ]
    for loss, sample, m, alpha, sweeps in settings:
        learner = rlm.Learner(loss, rlm.L2(alpha))
        kinds = {"balanced": {}, **UNEVEN[sample]}
        runs = {name: np.empty((sweeps, SEEDS, 3)) for name in kinds}
        for sweep, seed, name in product(range(sweeps), range(SEEDS), kinds):
            S = sample(m, seed, **kinds[name])
            new = sample(m, SEEDS + seed, **kinds[name])
            runs[name][sweep, seed] = both_times(learner, S, new)

        usual = np.median(runs["balanced"].min(axis=0), axis=0)
        for name in kinds:
            worst = runs[name].min(axis=0).max(axis=0)
            times = (f"{worst[job]:,.0f} ms, {worst[job] / usual[job]:.1f}×" for job in (0, 1))
            row(loss, f"{m:,}", f"{alpha:.0e}", name, *times, f"{worst[2]:.0e}")


def constrained() -> None:
    header(
        "with", "loss", "data", "all swaps", "loop over `fit`", "ratio", "largest gap", "distance"
    )
    name = "‖x‖ ≈ 1"
    sample = DATA[name]
    for kind, plain in product(("Ball", "Box", "l1"), LEARNERS):
        data = *sample(plain, M // 2, 0), *sample(plain, M // 2, 1)
        w = plain.fit(*data[:2]).w
        learner = {  # each cuts well into the unconstrained solution
            "Ball": replace(plain, domain=rlm.Ball(float(np.linalg.norm(w)) / 2)),
            "Box": replace(plain, domain=rlm.Box(0, np.median(w))),
            "l1": replace(plain, regularizer=rlm.ElasticNet(ALPHA, 0.05 * N**-0.5)),
        }[kind]
        row(kind, plain.loss, name, *cells(turn(learner, data, own_fit, 0)))


def peak_megabytes(job: Callable[[], Any]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def all_swaps(learner: rlm.Learner, m: int, sample: Data) -> Callable[[], Any]:
    data = *sample(learner, m, 0), *sample(learner, m, 1)
    return partial(rlm.replace_one, learner, *data)


def growth() -> None:
    header("all swaps", "data", "m = 2,000", "m = 20,000", "growth", "m = 200,000")
    learners = [*LEARNERS, rlm.Learner(rlm.Absolute(), rlm.L2(ALPHA))]
    for learner, (name, sample) in product(learners, DATA.items()):
        jobs = [all_swaps(learner, m, sample) for m in (M, 10 * M)]
        sizes = [peak_megabytes(job) for job in jobs]
        times = timed(jobs[0], 3)[0], timed(jobs[1], 1)[0]
        costs = (f"{ms:,.0f} ms, {mb:.1f} MB" for ms, mb in zip(times, sizes, strict=True))
        factors = f"{times[1] / times[0]:.1f}×, {sizes[1] / sizes[0]:.1f}×"
        large = ""
        if sample != linear:
            large = f"{timed(all_swaps(learner, 100 * M, sample), 1)[0]:,.0f} ms"
        row(learner.loss, name, *costs, factors, large)
    header("one fit", *(str(learner.loss) for learner in LEARNERS))
    for m in 10_000, 1_000_000:
        jobs = [partial(learner.fit, *linear(learner, m, 0)) for learner in LEARNERS]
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
        for group in peers, growth, overlapping, uneven, constrained, wide:
            if group.__name__ in (sys.argv[1:] or ["peers", "growth"]):
                group()
