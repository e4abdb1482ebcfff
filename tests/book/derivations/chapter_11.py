import rlmlib as rlm


def exercise_11_1(C, m, r):
    return rlm.Learner(rlm.Hinge(), rlm.L2(1 / (2 * C * m))).stability_bound(m, x_norm=r)
