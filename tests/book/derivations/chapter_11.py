import rlmlib as rlm


def exercise_11_1(C, m, r):
    return rlm.Learner(rlm.Hinge(), rlm.L2(1 / (2 * C * m))).stability_bound(m, x_norm=r)


def exercise_11_2():
    features = {"area": (20, 120), "place": {"Rand", "Zentrum"}, "floor": (0, 10)}
    encoding = rlm.Encoding(features, "rent", target_range=(200, 2200))
    X = encoding.encode({"area": [95, 95], "place": ["Zentrum", "Rand"], "floor": [0, 0]})
    scores = X @ [1, -0.2, 0.4, 0.1, -0.2]
    centre, edge = encoding.decode(scores)
    entries = dict(zip(["area", "edge", "centre", "floor", "constant"], X[0], strict=True))
    return entries | {"score": scores[0], "rent": centre, "saving": centre - edge}


def exercise_11_3():
    """Equal points are scaled to 1, where w = 1 has no loss."""
    yield "right", {"S": "100 × (0,5; -1)", "i": 7, "z_new": "1; -1"}  # above 0.5, against 0.02
    yield "wrong", {"S": "2 × (0,1; +1)", "i": 1, "z_new": "1; +1"}  # 0.945 against 1
    yield "wrong", {"S": "100 × (1; +1)", "i": 1, "z_new": "0,1; -1"}  # the scale stays
    yield "violated", {"S": "10 × (0,1; +1)", "i": 1, "z_new": "2; +1"}
    yield "violated", {"S": "10 × (0; +1)", "i": 1, "z_new": "1; +1"}
