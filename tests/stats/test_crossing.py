"""The search for where distribution functions reach a share, against trying every whole number."""

import numpy as np
import pytest
from scipy.special import ndtr

from truetalent.stats.crossing import crossing

COUNT, LAST = 300, 200


def humps(random):
    """Two each, some so narrow and far apart that the curve is flat between them."""
    centres, widths = random.uniform(0, LAST, (2, COUNT, 1)), random.lognormal(1, 1.5, (2, COUNT, 1))
    first, second = ndtr((np.arange(LAST + 1) - centres) / widths)
    table = second + random.random((COUNT, 1)) * (first - second)
    table[:, 0], table[:, LAST] = 0.0, 1.0
    return table


@pytest.mark.parametrize(("mean", "sd"), [(100.0, 40.0), (-1e6, 1e-9), (np.nan, np.nan)])
def test_it_finds_each_crossing_however_poor_the_first_guess(mean, sd):
    random = np.random.default_rng(3)
    table, share, calls = humps(random), random.uniform(0.001, 0.999, COUNT), []

    def below(points, which):
        calls.append(len(which))
        return table[which, points.astype(int)]

    found = crossing(below, share, *(np.full(COUNT, each) for each in (float(LAST), mean, sd)))
    under, everyone = (table < share[:, None]).sum(axis=1) - 1, np.arange(COUNT)
    assert found.under.tolist() == under.tolist()
    assert found.at_under.tolist() == table[everyone, under].tolist()
    assert found.at_next.tolist() == table[everyone, under + 1].tolist()
    # Never much worse than halving at every second try.
    assert len(calls) <= 5 + 2 * np.ceil(np.log2(LAST))
