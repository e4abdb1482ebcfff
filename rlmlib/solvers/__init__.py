"""Minimising f(w) = R(w) + (1/m) Σ_j ℓ(⟨w, x_j⟩, y_j) over w in M.

Methods propose solutions; the certificate alone decides how good they are. Read in this order.

The whole method:
    multipliers  the augmented Lagrangian, which smooths kinks and walls, and its multiplier update
    newton       the general method: semismooth Newton steps between those updates
    line_search  the length of such a step
    certificate  the Fenchel duality gap, which bounds the error of any w

Its tools:
    problem      many samples that differ in one row, held as one batch
    geometry     what follows from X alone, and is shared by all of them
    solution     weights with their certificates, and when they are good enough
    arithmetic   sums and linear systems whose rounding errors are known

What only makes it fast:
    strategy     which method runs when
    ridge        Ridge Regression in closed form
    leverage     its leave-one-out, without forming the weights
    working_set  a kinked loss on a large sample, from the rows near their kinks
    smooth       swaps and large fits for a smooth loss by the chord method
    taylor       their certificate without a pass over S, by Taylor's theorem
    pivoting     swaps for a kinked loss by a parametric active-set method
    rows         the order in which the rows of S become its candidates
    ties         that order, and the certificate, if very many rows lie on their kinks
    tableau      the matrix that all those swaps share
    paths        their way from w* to w^i, pivot by pivot
    screening    their certificate without a pass over S, by safe screening

Capital letters are arrays with one row per sample, so a single fit has one row: W holds the
weights, P the predictions ⟨w, x_j⟩, A the multipliers a_j, which end up as the losses' slopes.
An index b picks samples of the batch, j examples of a sample, and i the examples that are replaced.
"""
