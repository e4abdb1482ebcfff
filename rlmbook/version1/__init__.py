"""The figures that notebooks of version 1 show without handing them anything.

Those notebooks import each module here as `rlmlib.figures.NAME`. The book uses none of them.
"""
