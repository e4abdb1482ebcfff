"""What only this book's notebooks import: figures, drawings and exercises."""

from .plotting import plot
from .printing import say

__all__ = ["plot", "say"]
