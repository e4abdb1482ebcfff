import numpy as np


def exercise_4_4(alphas, training, validation):
    (X, y), (X_v, y_v) = training, validation
    ridges = [np.linalg.solve(X.T @ X + len(y) * a * np.eye(X.shape[1]), X.T @ y) for a in alphas]
    return alphas[np.argmin([np.sum((X_v @ w - y_v) ** 2) for w in ridges])]
