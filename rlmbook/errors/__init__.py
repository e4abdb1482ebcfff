"""Errors as a reader should meet them, on the page and in Jupyter."""

from .aftermath import Aftermath
from .explanations import Advice, explanation
from .in_jupyter import explain_errors

__all__ = ["Advice", "Aftermath", "explain_errors", "explanation"]
