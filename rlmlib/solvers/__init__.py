"""Minimising f(w) = R(w) + (1/m) Σ_j ℓ(⟨w, x_j⟩, y_j) over w in M.

Methods propose solutions; the certificate alone decides how good they are. Read in this order.
Files 1 to 3 hold the whole method, 4 and 5 its tools, and 6 to 10 only make it fast.

1. multipliers  the augmented Lagrangian, which smooths kinks and walls, and its multiplier update
2. newton       the general method: semismooth Newton steps between those updates
3. certificate  the Fenchel duality gap, which bounds the error of any w
4. problem      many samples that differ in one row, held as one batch
5. arithmetic   sums and linear systems whose rounding errors are known
6. smooth       ridge in closed form, and swaps for a smooth loss by the chord method
7. taylor       their certificate without a pass over S, by Taylor's theorem
8. pivoting     swaps for a kinked loss by a parametric active-set method
9. screening    their certificate without a pass over S, by safe screening
10. strategy    which method runs when

Capital letters are arrays with one row per sample, so a single fit has one row: W holds the
weights, P the predictions ⟨w, x_j⟩, A the multipliers a_j, which end up as the losses' slopes.
An index b picks samples of the batch, and j examples of a sample.
"""
