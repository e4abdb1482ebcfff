import numpy as np
import pytest
from pytest import approx
from scipy.stats import binom

from booktools.run import run

STEM = "08_glatte_losses"


def test_the_gap_follows_alpha_m_and_noise():
    edits = {"[20, 40, 80, 160]": "[5, 15, 50]", "[0.2, 0.5, 1]": "[0.1, 3]", "[0.01,": "[0,"}
    (panel,) = run(STEM, edits).figures[1].curves(noise=0.2)
    m, gap = panel["exakt"].T
    # w* is the mean label over 1 + α, so the gap is twice their covariance.
    assert gap == approx(2 * (4 * 0.2 * 0.8) / (m * 1.1)) and list(m) == [5, 15, 50]
    assert list(np.isnan(panel["Satz 8.3"][:, 1])) == [True, False, False]  # 2αm > β
    assert list(np.isnan(panel["Lehrbuch"][:, 1])) == [True, True, False]  # αm ≥ 2β


def test_the_fast_rate_is_that_of_the_closed_form():
    (panel,) = run(STEM, {"[8, 16, 32, 64, 128, 256, 512]": "[3, 70]"}).figures[2].curves(p=0.03)
    for m, risk in panel["exakt"]:
        k = np.arange(m + 1)  # an example seen k times keeps the residual αm/(k + αm), with αm = 3
        assert risk == approx(
            sum(p * binom.pmf(k, m, p) @ (3 / (k + 3)) ** 2 for p in (0.03, 0.97))
        )
    assert panel["Satz 8.4"][:, 1] == approx([24 / 3, 24 / 70])


@pytest.mark.parametrize("entry", [1, 5])
def test_the_logistic_loss_adds_the_risk_of_u(entry):
    edits = {
        "loss = rlm.Squared": "loss = rlm.Logistic",
        "np.array([1, 1])": f"np.array([{entry}, {entry}])",
        "[20, 40, 80, 160]": "[10, 20]",
        ", 64, 128, 256, 512]": "]",
    }
    _, noisy, rates = run(STEM, edits).figures
    m, bound = rates.curves()[0]["Satz 8.4"].T
    assert bound == approx(4 * np.log1p(np.exp(-entry)) + 3 * entry**2 / m)
    assert noisy.curves()[0][r"$\delta(m)$"][:, 1] == approx([1 / 2, 1 / 4])


def test_the_hinge_is_told_what_it_lacks():
    with pytest.raises(AssertionError, match="Knick"):
        run(STEM, {"loss = rlm.Squared": "loss = rlm.Hinge"})
