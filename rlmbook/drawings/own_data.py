"""Chapter 11: what the scale of a feature does, and what each row of a table does."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from rlmlib.arrays import Array, Index
from rlmlib.tables.frames import Table

from ..figures import Explorer, Panel, Slider, explorer
from ..figures.style import (
    BLACK,
    BOUND,
    GREY,
    GUIDE,
    HELD_OUT,
    ON_S,
    RED,
    dots,
    numeral,
    ring,
    scientific,
    two_classes,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def readable(value: object, digits: int = 12) -> str:
    """A number with a decimal comma, since a German reader takes 851.088 for thousands."""
    if not isinstance(value, float):
        return str(value)
    return scientific(value, min(digits, 6)) if abs(value) < 1e-4 else numeral(value, digits)


def first_rows(table: Table, names: Sequence[str], count: int = 4) -> str:
    """Each cell beside its column's name, since aligned columns fall apart where lines wrap."""
    lines = []
    for row in list(table[names[0]])[:count]:
        cells = {name: table[name][row] for name in names}
        shown = [
            f"{name} fehlt" if cell is None else f"{name} = {readable(cell)}"
            for name, cell in cells.items()
        ]
        lines.append(f"Zeile {row}:\n{'; '.join(shown)}")
    return "\n".join(lines)


def percent(share: float) -> str:
    return f"{numeral(round(100 * share, 1))} %"


def progress_bar(width: int = 20) -> Callable[[int, int], None]:
    """Prints `width` dots in all, however often it is called, so stored outputs stay comparable."""
    printed = 0

    def progress(done: int, total: int) -> None:
        nonlocal printed
        due = width * done // total
        print("·" * (due - printed), end="", flush=True)
        printed = max(printed, due)

    return progress


def scaling(
    weights: Callable[[float, float], Array],
    X: Array,
    y: Array,
    ranges: Mapping[str, tuple[float, float]],
    classes: tuple[str, str],
    stretches: Sequence[float],
    alphas: Sequence[float],
) -> Explorer:
    """X encodes two features with these `ranges`, and `weights(stretch, alpha)` classifies it."""
    low, high = np.array([*ranges.values()]).T
    middle = (low + high) / 2
    half = (high - low) / 2
    xlabel, ylabel = ranges

    @explorer(
        "Dieselben Pinguine, anders skaliert",
        "Beide Wertebereiche werden um ihre Mitte gedehnt und dann auf [−1, 1] abgebildet. "
        "Das Bild zeigt die ursprünglichen Einheiten; die waagerechte Achse folgt der Geraden.",
        Panel(xlabel, None, ylabel, (low[1], high[1]), "Zwei Klassen und die gelernte Gerade."),
        id="bild-dieselben-pinguine-anders-skaliert",
        stretch=Slider("Dehnung", stretches, stretches[0]),
        alpha=Slider("Stärke α", alphas, alphas[len(alphas) // 2]),
    )
    def draw(ax: Axes, stretch: float, alpha: float) -> str:
        two_classes(ax, middle + half * X[:, :2] / X[:, 2:], y, classes, size=4)
        w = weights(stretch, alpha)
        ends = np.array([-1.0, 1.0])
        line = np.column_stack([-(w[1] * ends + w[2]) / w[0], ends])
        ax.plot(*(middle + half * line).T, **ON_S, label="$h_S$")
        second = X @ w >= 0
        text = f"Falsch klassifiziert: {np.sum(second != (y > 0))} von {len(y)}."
        if second.all() or not second.any():
            text += f" Das vorhergesagte Label ist immer „{classes[int(second[0])]}“."
        return text

    return draw


def influence(
    seen: Callable[[float], Array],
    unseen: Callable[[float], Array],
    bound: Callable[[float], float],
    numbers: Index,
    alphas: Sequence[float],
    alpha: float,
    error: Callable[[float], Array | float] = lambda alpha: 1e-12,
) -> Explorer:
    """The loss of each row under a model that has `seen` it and under one that has not.

    A difference within the numerical `error` counts as none.
    """
    alphas = sorted({*alphas, alpha})
    training = [seen(each).mean() for each in alphas]
    held_out = [unseen(each).mean() for each in alphas]

    @explorer(
        "Stabilität auf deinen Daten",
        "Zuerst der mittlere Loss über α, dann für das eingestellte α der Einfluss jeder Zeile: um "
        "so viel wächst ihr Loss, wenn das Modell sie nicht gesehen hat.",
        Panel(
            "α",
            None,
            "mittlerer Loss",
            (0, None),
            "Der Loss über α, auf gesehenen und auf ausgelassenen Zeilen.",
            log="x",
        ),
        Panel("Zeile", None, "Einfluss", None, "Ein Punkt je Zeile, unter der Schranke.", log="y"),
        id="bild-stabilitaet-auf-deinen-daten",
        alpha=Slider("Stärke α", alphas, alpha),
    )
    def draw(left: Axes, right: Axes, alpha: float) -> str:
        left.plot(alphas, training, **ON_S, label="mit der Zeile gelernt")
        left.plot(alphas, held_out, **HELD_OUT, label="ohne sie gelernt")
        left.axvline(alpha, **GUIDE)
        delta = bound(alpha)
        differences = unseen(alpha) - seen(alpha)
        differences = np.where(differences > error(alpha), differences, 0)
        top = differences.argmax()
        # The view follows the influences, since the bound may lie many powers of ten above them.
        largest = differences[top] or delta / 1e7
        least = largest / 100  # a logarithmic axis has no 0
        in_view = delta < 1e4 * largest or not differences[top]
        shown = differences > least
        right.set(ylim=(least / 2, 3 * max(delta, largest) if in_view else 10 * largest))
        right.axhline(delta, **BOUND, label=r"Schranke $\delta(m)$")
        right.plot(numbers[shown], differences[shown], **dots(BLACK, size=2.5), label="gemessen")
        floor = np.full(len(numbers[~shown]), least)
        right.plot(numbers[~shown], floor, **dots(GREY, "v", 2.5), label="noch kleiner")
        finding = "Keine Zeile hat einen messbaren Einfluss"
        if differences[top] > 0:
            right.plot(numbers[top], largest, **ring(RED, 9), label="am größten")
            finding = f"Größter Einfluss {readable(largest, 3)} in Zeile {numbers[top]}"
        with_row, without = (readable(each(alpha).mean(), 3) for each in (seen, unseen))
        place = "" if in_view else ", weit oberhalb des Bildes"
        return (
            f"Mittlerer Loss {with_row} mit und {without} ohne die Zeile. "
            f"{finding}, Schranke {numeral(delta)}{place}."
        )

    return draw
