from scipy.optimize import brentq


def exercise_2_4(f, u, v, lam):
    def slack(sigma):
        bend = sigma / 2 * lam * (1 - lam) * (u - v) @ (u - v)
        return lam * f(u) + (1 - lam) * f(v) - bend - f(lam * u + (1 - lam) * v)

    return brentq(slack, 0, 100)
