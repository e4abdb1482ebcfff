"""Chapter 12: ridge regression and the lasso."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array
from rlmlib.learner import Learner

from ..figures import Explorer, Panel, Slider, explorer, style
from ..figures.style import BLACK, BLUE, GUIDE, MEASURED, ON_S, ON_SWAPPED, RED, dots, numeral

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CLOUD = 120  # so many draws are shown as dots
_LINES: tuple[style.Style, ...] = ON_S, {"color": BLACK, "linestyle": "--"}


def _contour(f: Callable[[Array], Array], level: float, centre: Array, radius: float) -> Array:
    """Where a convex f reaches the level, by bisection along rays from a point below it."""
    rays = style.circle(radius).T
    inside = np.zeros((len(rays), 1))  # for each ray, the share of it known to lie below the level
    step = 0.5
    for _ in range(30):
        further = centre + (inside + step) * rays
        inside[f(further) <= level] += step
        step /= 2
    return np.asarray(centre + inside * rays).T


def _weight_plane(names: Sequence[str], alt: str) -> Panel:
    first, second = (f"Gewicht: {name}" for name in names)
    return Panel(xlabel=first, ylabel=second, alt=alt, equal=True)


def solution_path(
    learner: Callable[[float], Learner],
    X: Array,
    y: Array,
    names: Sequence[str],
    strengths: Sequence[float],
    start: float,
    symbol: str,
    title: str,
) -> Explorer:
    """The solutions for two features, as the strength of the penalty varies."""
    slider = Slider(f"Stärke {symbol}", strengths, start)
    grid = np.union1d(np.geomspace(min(slider.values), max(slider.values), 40), slider.values)
    path = np.array([learner(strength).fit(X, y).w for strength in grid])
    longest = np.linalg.norm(path, axis=1).max() or 1.0

    @explorer(
        title,
        "Im ersten Bild ist die Strafe auf der Fläche höchstens so groß wie in der Lösung, und der "
        "Trainingsfehler auf der Höhenlinie genauso groß. Das zweite zeigt die Gewichte einzeln.",
        _weight_plane(names, "Die Höhenlinie berührt die Fläche in der Lösung."),
        Panel(xlabel=symbol, ylabel="Gewicht", log="x", alt="Beide Gewichte über der Stärke."),
        strength=slider,
    )
    def figure(plane: Axes, weights: Axes, strength: float) -> str:
        chosen = learner(strength)
        w = path[np.searchsorted(grid, strength)]

        def training_loss(W: Array) -> Array:
            return np.asarray(chosen.loss.value(W @ X.T, y).mean(axis=-1))

        penalty = chosen.regularizer.value
        region = _contour(penalty, float(penalty(w)), centre=np.zeros(2), radius=2 * longest)
        level = float(training_loss(w))
        contour = _contour(training_loss, level, centre=path[0], radius=20 * longest)
        plane.fill(*region, **style.ALLOWED, label="Strafe nicht größer")
        plane.plot(*contour, color=BLACK, linewidth=1.2, label="gleicher Trainingsfehler")
        plane.plot(*path.T, **ON_S, linestyle=":", label="Pfad")
        plane.plot(*w, **dots(BLUE), label=r"$\mathbf{w}^*$")
        plane.axhline(0, color=style.GREY, linewidth=0.5)
        plane.axvline(0, color=style.GREY, linewidth=0.5)
        for name, column, look in zip(names, path.T, _LINES, strict=True):
            weights.plot(grid, column, **look, label=name)
        weights.axvline(strength, **GUIDE)
        first, second = (numeral(round(weight, 3)) for weight in w)
        return f"w* = ({first}; {second}), Trainingsfehler {numeral(level)}."

    return figure


def bias_and_variance(
    solutions: Callable[[float], Array],
    formula: Callable[[float], tuple[float, float]],
    measured: Callable[[float], float],
    u: Array,
    names: Sequence[str],
    alphas: Sequence[float],
    start: float,
) -> Explorer:
    """`solutions(alpha)` has a row for each draw of the noise; u is the truth."""
    slider = Slider("Stärke α", alphas, start)
    solutions = cache(solutions)
    grid = np.geomspace(min(slider.values), max(slider.values), 60)
    bias, variance = np.array([formula(alpha) for alpha in grid]).T
    errors = [measured(alpha) for alpha in slider.values]
    least = min(errors)
    best = slider.values[errors.index(least)]

    @explorer(
        "Bias und Varianz",
        "Jeder Punkt im ersten Bild ist die Lösung zu einer Ziehung des Rauschens, blass die zum "
        "kleinsten α. Im zweiten stehen die Kurven der Formel neben dem gemessenen Fehler.",
        _weight_plane(names, "Die Wolke der Lösungen zieht sich zusammen und wandert zur Null."),
        Panel(
            xlabel="α",
            ylabel="Schätzfehler",
            ylim=(least / 5, 1.5 * max(errors)),  # either part alone falls by many decades
            log="xy",
            alt="Das Quadrat des Bias steigt mit α, die Varianz fällt.",
        ),
        id="bild-bias-und-varianz",
        alpha=slider,
    )
    def figure(plane: Axes, curves: Axes, alpha: float) -> str:
        W = solutions(alpha)
        widest_cloud = solutions(min(slider.values))
        plane.plot(*widest_cloud[:CLOUD].T, **dots(style.GREY, size=2), alpha=0.4)
        plane.plot(*W[:CLOUD].T, **dots(BLUE, size=2.5), label="Lösungen")
        plane.plot(*u, **dots(BLACK, "x", 10), markeredgewidth=2.5, label=r"wahres $\mathbf{u}$")
        plane.plot(*W.mean(axis=0), **style.ring(RED, 9), label="ihr Mittelwert")
        curves.plot(grid, bias, color=RED, linestyle="--", label="Bias²")
        curves.plot(grid, variance, color=BLUE, linestyle="-.", label="Varianz")
        curves.plot(grid, bias + variance, color=BLACK, linewidth=1.2, label="Summe")
        curves.plot(slider.values, errors, **dots(BLACK, size=4), label="gemessen")
        curves.plot(best, least, **style.ring(BLACK), label="bestes α")
        curves.axvline(alpha, **GUIDE)
        bias_here, variance_here = formula(alpha)
        return (
            f"Bias² {numeral(round(bias_here, 5))} + Varianz {numeral(round(variance_here, 5))} "
            f"= {numeral(round(bias_here + variance_here, 5))}. "
            f"Am kleinsten ist der Fehler bei α = {numeral(best)}."
        )

    return figure


def twin_features(
    swap: Callable[[int, float], tuple[Array, Array, float]],
    m: int,
    sizes: Sequence[int],
    alphas: Sequence[float],
) -> Explorer:
    """`swap(m, alpha)` gives w*, w^i and the difference of Definition 13.1."""
    swap = cache(swap)
    sizes = sorted({m, *sizes})

    def differences(alpha: float) -> list[float]:
        return [swap(size, alpha)[2] for size in sizes]

    @explorer(
        "Zwei Features, die fast dasselbe messen",
        "Die Gewichte vor und nach dem Austausch, und die Differenz im Loss für verschieden große "
        "Trainingsmengen.",
        Panel(
            ylabel="Gewicht",
            ylim=(0, None),
            categories=("Feature 1", "Feature 2"),
            alt="Bei winzigem α springt das ganze Gewicht von einem Feature zum anderen.",
        ),
        Panel(
            xlabel="$m$",
            ylabel="Differenz",
            ylim=(0, None),
            log="x",
            alt="Bei winzigem α bleibt die Differenz groß, sonst fällt sie mit m.",
        ),
        id="bild-zwei-features-die-fast-dasselbe-messen",
        alpha=Slider("Stärke α", alphas, alphas[0]),
    )
    def figure(bars: Axes, curve: Axes, alpha: float) -> str:
        w, w_i, difference = swap(m, alpha)
        bars.bar([-0.17, 0.83], w, width=0.3, color=BLUE, label=r"$\mathbf{w}^*$")
        bars.bar([0.17, 1.17], w_i, width=0.3, color=ON_SWAPPED["color"], label=r"$\mathbf{w}^i$")
        curve.plot(sizes, differences(alphas[0]), **GUIDE, label="kleinstes α")
        curve.plot(sizes, differences(alpha), **MEASURED, label="dieses α")
        curve.plot(m, difference, **style.ring(BLACK))
        return f"Bei m = {m} ist die Differenz {numeral(difference)}."

    return figure


def double_descent(
    test_error: Callable[[int, float], float],
    smallest_singular_value: Callable[[int], float],
    n: int,
    sizes: Sequence[int],
    alphas: Sequence[float],
) -> Explorer:
    """Both quantities over the number of examples m, for n features."""
    smallest = [smallest_singular_value(m) for m in sizes]

    @cache
    def errors(alpha: float) -> list[float]:
        return [test_error(m, alpha) for m in sizes]

    @explorer(
        "Double Descent",
        "Der Testfehler und der kleinste positive Singulärwert der Datenmatrix, während die Zahl "
        "der Beispiele wächst.",
        Panel(
            xlabel="$m$",
            ylabel="Testfehler",
            log="y",
            alt="Bei winzigem α hat der Testfehler eine Spitze bei m = n.",
        ),
        Panel(
            xlabel="$m$",
            ylabel="kleinster Singulärwert",
            log="y",
            alt="Der Singulärwert hat ein Tal bei m = n.",
        ),
        id="bild-double-descent",
        alpha=Slider("Stärke α", alphas, alphas[0]),
    )
    def figure(risk: Axes, singular: Axes, alpha: float) -> str:
        risk.plot(sizes, errors(alphas[0]), color=style.GREY, linewidth=1, label="kleinstes α")
        risk.plot(
            sizes, errors(alpha), **style.HELD_OUT, marker="o", markersize=3, label="dieses α"
        )
        singular.plot(sizes, smallest, **MEASURED, label="Singulärwert")
        for ax in risk, singular:
            ax.axvline(n, **GUIDE, label="$m = n$")
        worst = int(np.argmax(errors(alpha)))
        return (
            f"Am größten ist der Testfehler bei m = {sizes[worst]}: "
            f"{numeral(errors(alpha)[worst])}."
        )

    return figure
