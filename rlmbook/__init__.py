"""What only this book's notebooks import: figures, drawings and exercises."""

from .plotting import plot

__all__ = ["plot"]
