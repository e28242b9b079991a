"""Simulated pitchers, a batter at a time with men on base, so their runs owe nothing to a formula."""

import numpy as np

from truetalent.sides.transform import to_average, to_theta

# Of strikeouts, walks, hits on contact, home runs among hits, and errors on other contact; then talent's sds.
LEAGUES = {
    "like the majors": ((0.22, 0.11, 0.325, 0.135, 0.015), (0.05, 0.035, 0.012, 0.03)),
    "college": ((0.2, 0.15, 0.37, 0.09, 0.04), (0.08, 0.06, 0.025, 0.04)),
    "high school": ((0.26, 0.19, 0.38, 0.02, 0.12), (0.14, 0.09, 0.04, 0.02)),
}
_DOUBLES, _EXTRA_BASE, _DOUBLE_PLAYS, _ADVANCING_OUTS = 0.25, 0.45, 0.2, 0.25
_COUNTS = ("outs", "batters_faced", "strikeouts", "walks", "hits", "home_runs", "earned_runs")


def talents(random: np.random.Generator, count: int, league: str) -> np.ndarray:
    rates, sds = LEAGUES[league]
    return to_average(to_theta(np.array(rates)) + [*sds, 0] * random.standard_normal((count, len(rates)))).T


def pitched(random: np.random.Generator, rates: np.ndarray, batters: np.ndarray) -> dict[str, np.ndarray]:
    """Their lines. Every run is counted as earned."""
    line = {name: np.zeros(len(batters)) for name in _COUNTS}
    # A bit for each base, first base lowest.
    bases, outs = np.zeros((2, len(batters)), np.int64)
    for number in range(batters.max()):
        k, bb, h, hr, error = random.random(rates.shape) < rates
        double, far, two, moved = random.random((4, len(batters))) < np.array(
            [[_DOUBLES], [_EXTRA_BASE], [_DOUBLE_PLAYS], [_ADVANCING_OUTS]]
        )
        bb, h = bb & ~k, h & ~k & ~bb
        hr, error = hr & h, error & ~(k | bb | h)
        in_play = ~(k | bb | h | error)
        two &= in_play & (bases % 2 == 1) & (outs < 2)
        made = 1 * (k | in_play) + two
        batter = np.select([hr, h & double, h | error], [4, 2, 1], 0)
        ahead = batter + (h & far) + (in_play & moved & (outs + made < 3))
        after = np.where(bb, bases | bases + 1, (bases - two) << ahead | (1 << batter) >> 1)
        added = (made, 1, k, bb, h, hr, np.bitwise_count(after >> 3))
        for name, count in zip(_COUNTS, added, strict=True):
            line[name] += count * (number < batters)
        bases, outs = np.where(outs + made < 3, after % 8, 0), (outs + made) % 3
    return line
