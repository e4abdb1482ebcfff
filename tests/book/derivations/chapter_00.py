from sklearn.neighbors import KNeighborsClassifier


def exercise_0_2(i, offset):
    def swap(m):
        X, y = [[j] for j in range(1, m + 1)], [1] * m
        before = KNeighborsClassifier(1).fit(X, y).predict([[i]])[0]
        X[i - 1], y[i - 1] = [i + offset], -1
        after = KNeighborsClassifier(1).fit(X, y)
        nearest = after.kneighbors([[i]])[1].item()
        return X[nearest][0], int(after.predict([[i]])[0] != 1) - int(before != 1)

    neighbour, difference = swap(10)
    vanishes = "ja" if swap(100)[1] < difference else "nein"
    return {"neighbour": neighbour, "difference": difference, "vanishes": vanishes}
