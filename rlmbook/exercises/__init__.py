"""Exercises that answer back; see docs/exercises.md. Their feedback is in German.

An author defines one in its notebook with `numbers`, `proof`, `counterexample` or `program`.
A reader answers it with `check`.
"""

from .counterexamples import Exceeds, Scalar, Table, Vector, assume, at_most, counterexample
from .kind import Verdict
from .number_sets import OnTheWay, numbers
from .programs import program
from .proofs import Line, Wrong, proof
from .quantities import Choice, Count, Formula, Number
from .registry import check, unseal
from .swaps import Swap

__all__ = [
    "Choice",
    "Count",
    "Exceeds",
    "Formula",
    "Line",
    "Number",
    "OnTheWay",
    "Scalar",
    "Swap",
    "Table",
    "Vector",
    "Verdict",
    "Wrong",
    "assume",
    "at_most",
    "check",
    "counterexample",
    "numbers",
    "program",
    "proof",
    "unseal",
]
