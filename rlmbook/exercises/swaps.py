"""One replacement in a student's own data, certified and drawn: what most judges need."""

from typing import Any

import numpy as np

import rlmlib as rlm
from rlmlib.arrays import Array

from ..figures import Explorer, Panel, explorer
from ..figures.style import BLUE, BOUND, ON_S, ON_SWAPPED, RED, dots
from ..language import tr
from .counterexamples import assume, de


class Swap:
    """Row `i` (from 1) of `S` gives way to `z_new`. A row is x, then y.

    Has `X`, `y`, `w_star`, `w_i`, and the `difference` of Definition 13.1 with its `error`.
    """

    def __init__(self, learner: rlm.Learner, S: Array, i: float, z_new: Array) -> None:
        m, columns = S.shape
        assume(columns >= 2, tr("Ein Beispiel besteht aus x und dem Label y, etwa „0,5; +1“."))
        assume(
            len(z_new) == columns,
            tr("z′ braucht wie jede Zeile von S {columns} Zahlen.", columns=columns),
        )
        assume(
            i in range(1, m + 1), tr("Die Position i muss eine ganze Zahl von 1 bis {m} sein.", m=m)
        )
        if learner.loss.classification:
            labels = {*S[:, -1], z_new[-1]}
            assume(
                labels <= {-1, 1}, tr("Die letzte Zahl eines Beispiels ist sein Label: +1 oder −1.")
            )
        row = int(i) - 1
        S_i = S.copy()
        S_i[row] = z_new
        self.X, self.y = S[:, :-1], S[:, -1]
        swaps = rlm.replace_one(learner, self.X, self.y, S_i[:, :-1], S_i[:, -1])
        self.w_star, self.w_i = swaps.fit.w, swaps.W[row]
        self.difference = float(swaps.differences[row])
        self.error = float(swaps.error[row])
        self._learner = learner
        self._samples = S, S_i, S[[row]]

    def __str__(self) -> str:
        solutions = self.w_star, self.w_i
        losses = [self._loss(w, self._samples[2]) for w in solutions]
        w_star, w_i, before, after = (de(np.round(value, 10)) for value in (*solutions, *losses))
        return tr(
            "Der Löser findet w* = {w_star} und wⁱ = {w_i}. "
            "Am alten Punkt ist der Loss vorher {before} und nachher {after}.",
            w_star=w_star,
            w_i=w_i,
            before=before,
            after=after,
        )

    def _loss(self, w: Array, rows: Array) -> float:
        return float(np.mean(self._learner.loss(w, rows[:, :-1], rows[:, -1])))

    def figure(self, bound: float | None = None) -> Explorer:
        """Both objectives, and the loss at z_i against the level that `bound` would allow."""
        S, S_i, z_i = self._samples
        step = self.w_i - self.w_star
        if len(step) == 1:
            label = "$w$"
            origin = np.zeros(1)
            direction = np.ones(1)
        else:
            label = tr("Weg von $w^*$ in Richtung $w^i$")
            origin = self.w_star
            direction = step / np.linalg.norm(step) if step.any() else np.eye(len(step))[0]
        ends = [float((w - origin) @ direction) for w in (self.w_star, self.w_i)]
        margin = 0.6 * abs(ends[1] - ends[0]) if abs(ends[1] - ends[0]) > 1e-9 else 1.0
        places = np.linspace(min(ends) - margin, max(ends) + margin, 111)

        def loss(t: float, rows: Array) -> float:
            return self._loss(origin + t * direction, rows)

        def objective(t: float, rows: Array) -> float:
            return float(self._learner.regularizer(origin + t * direction)) + loss(t, rows)

        caption = tr(
            "Erst die Zielfunktionen vor und nach dem Austausch, dann der Loss am alten Punkt."
        )
        finding = tr("Differenz {value}", value=de(round(self.difference, 10)))
        if bound is not None:
            caption += " " + tr(
                "Bei einem Gegenbeispiel liegt die rote Raute über der behaupteten Grenze."
            )
            finding += ", " + tr("behauptet: höchstens {bound}", bound=de(bound))

        @explorer(
            tr("Der Austausch"),
            caption,
            Panel(
                label, ylabel=tr("Zielfunktion"), alt=tr("Beide Zielfunktionen mit ihren Minima.")
            ),
            Panel(label, ylabel=tr("Loss an $z_i$"), alt=tr("Der Loss am alten Punkt.")),
        )
        def draw(left: Any, right: Any) -> str:
            left.plot(places, [objective(t, S) for t in places], **ON_S, label="$f$")
            left.plot(places, [objective(t, S_i) for t in places], **ON_SWAPPED, label="$f^i$")
            right.plot(places, [loss(t, z_i) for t in places], color="grey")
            if bound is not None:
                level = loss(ends[0], z_i) + bound
                right.plot(places[[0, -1]], [level, level], **BOUND, label=tr("behauptete Grenze"))
            marks = (S, dots(BLUE), "$w^*$"), (S_i, dots(RED, "D"), "$w^i$")
            for t, (rows, look, name) in zip(ends, marks, strict=True):
                left.plot(t, objective(t, rows), **look)
                right.plot(t, loss(t, z_i), **look, label=name)
            return finding

        return draw
