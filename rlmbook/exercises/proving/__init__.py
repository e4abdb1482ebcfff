"""Judge a typed proof line by line; docs/written-proofs.md has the method and its limits.

`sentences` reads a line into statements about the symbols of a `setting`. `examples` looks for one
on which a statement is false, `deduction` decides whether it follows, and `judge` gives verdicts.
"""
