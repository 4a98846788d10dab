import math
from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from archsim.lab.stress.procedures.lognormal import fit_lognormal


@pytest.mark.parametrize(("count", "student", "chi_squared"), [(3, 4.303, (7.378, 0.0506)), (10, 2.262, (19.02, 2.7))])
def test_with_nothing_censored_the_intervals_are_the_textbooks(count, student, chi_squared):
    logs = np.random.default_rng(1).normal(-1, 0.4, count)
    fit, deviation = fit_lognormal(np.exp(logs).tolist()), logs.std(ddof=1)
    assert (fit.median, fit.dispersion) == approx((math.exp(logs.mean()), logs.std()))
    half = student * deviation / math.sqrt(count)
    assert np.log(fit.median_interval) - logs.mean() == approx([-half, half], rel=0.03)
    assert fit.dispersion_interval == approx(deviation * np.sqrt((count - 1) / np.array(chi_squared)), rel=0.03)
    assert fit.share_below(fit.median) == approx(0.5)
    assert fit.share_interval(fit.median_interval[0])[1] == approx(0.5, abs=0.01)


def test_censored_values_count():
    values = [math.exp(NormalDist(math.log(4), 0.5).inv_cdf((rank + 0.5) / 200)) for rank in range(200)]
    fit = fit_lognormal([value for value in values if value <= 4], [4] * 100)
    assert (fit.median, fit.dispersion) == approx((4, 0.5), rel=0.01)
    assert 3.6 < fit.median_interval[0] < 4 < fit.median_interval[1] < 4.5


@pytest.mark.parametrize("values", [[], [1, 2], [1, 1, 1, 2], [0, 1, 2]])
def test_too_few_values_get_no_fit(values):
    assert fit_lognormal(values, [4, 4]) is None
