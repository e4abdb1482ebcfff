"""Exercises that answer back; see docs/exercises.md. They speak the reader's language.

An author defines one in its notebook with `numbers`, `proof`, `written`, `repair`,
`counterexample` or `program`. A reader answers it with `check`.
"""

from .counterexamples import Exceeds, Scalar, Table, Vector, assume, at_most, counterexample
from .kind import Verdict
from .number_sets import OnTheWay, numbers
from .programs import program
from .proofs import Line, Wrong, proof
from .proving.examples import Example
from .proving.judge import Milestone, Mistake
from .proving.setting import (
    BETWEEN_0_AND_1,
    NATURAL,
    POSITIVE,
    Binomial,
    Fact,
    Limit,
    Reason,
    Setting,
    around,
)
from .quantities import Choice, Count, Formula, Number
from .registry import check, unseal
from .repairs import repair
from .swaps import Swap
from .written_proofs import written

__all__ = [
    "BETWEEN_0_AND_1",
    "NATURAL",
    "POSITIVE",
    "Binomial",
    "Choice",
    "Count",
    "Example",
    "Exceeds",
    "Fact",
    "Formula",
    "Limit",
    "Line",
    "Milestone",
    "Mistake",
    "Number",
    "OnTheWay",
    "Reason",
    "Scalar",
    "Setting",
    "Swap",
    "Table",
    "Vector",
    "Verdict",
    "Wrong",
    "around",
    "assume",
    "at_most",
    "check",
    "counterexample",
    "numbers",
    "program",
    "proof",
    "repair",
    "unseal",
    "written",
]
