"""Exercises that answer back; see docs/exercises.md. Their feedback is in German.

An author defines one in its notebook with `numbers`, `proof`, `counterexample` or `program`.
A reader answers it with `check`.
"""

from .counterexamples import Exceeds, Scalar, Table, Vector, assume, counterexample
from .programs import program
from .proofs import Line, Wrong, proof
from .quantities import Choice, Count, Number, numbers
from .registry import Verdict, check, unseal
from .swaps import Swap

__all__ = [
    "Choice",
    "Count",
    "Exceeds",
    "Line",
    "Number",
    "Scalar",
    "Swap",
    "Table",
    "Vector",
    "Verdict",
    "Wrong",
    "assume",
    "check",
    "counterexample",
    "numbers",
    "program",
    "proof",
    "unseal",
]
