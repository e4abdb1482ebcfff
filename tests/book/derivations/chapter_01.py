import rlmlib as rlm


def exercise_1_2(w, X, y):
    return rlm.Hinge()(w, X, y).mean()
