"""All that an author writes as `ex.…`. Importing this makes every kind known."""

from .counterexamples import Exceeds, Scalar, Table, Vector, assume, at_most, counterexample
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
    "Wrong",
    "around",
    "assume",
    "at_most",
    "counterexample",
    "numbers",
    "program",
    "proof",
    "repair",
    "written",
]
