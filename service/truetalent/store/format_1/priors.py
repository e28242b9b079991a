"""Each player's prior, before any hit is counted: a beta on his kind's line, worth 1/(4τ²) at-bats."""

from typing import NamedTuple

import numpy as np

from truetalent.stats.arrays import Bools, Floats
from truetalent.store.format_1.league import Constants, Kind

# A mean is kept this far inside θ's range, so that its beta is proper.
_LOWEST, _HIGHEST = np.array(0.01), np.array(np.pi / 2 - 0.01)


class BetaPrior(NamedTuple):
    theta: Floats
    trials: Floats
    role: Floats
    outside_fit: Bools
    # The variance of `theta` as an estimate.
    line_variance: Floats
    level_sd: Floats
    # The variance of τ² as an estimate, over its square.
    tau_variance: Floats
    drift_sd: Floats


class Priors:
    """The kinds' numbers as tables, with a column for each, so that one look-up serves every player."""

    def __init__(self, hitters: Kind, pitchers: Kind, constants: Constants) -> None:
        self._hits = np.column_stack([_hits_column(kind, constants) for kind in (hitters, pitchers)])
        self._splits = np.column_stack([_splits_column(kind, constants) for kind in (hitters, pitchers)])

    def of_hits(self, pitcher: Bools, at_bats: Floats, kept_role: Floats | None) -> BetaPrior:
        (
            regular, lowest, highest, fewest_at_bats, most_at_bats,
            centre, level, slope, level_sd, centre_variance, slope_variance,
            trials, tau_variance, drift_sd,
        ) = self._hits.take(pitcher, axis=1)  # fmt: skip
        role = at_bats / regular if kept_role is None else np.maximum(at_bats / regular, kept_role)
        role = np.minimum(np.maximum(role, lowest), highest)
        from_centre = role - centre
        theta = _inside(level + slope * from_centre)
        outside_fit = (at_bats < fewest_at_bats) | (at_bats > most_at_bats)
        line_variance = centre_variance + slope_variance * from_centre * from_centre
        return BetaPrior(theta, trials, role, outside_fit, line_variance, level_sd, tau_variance, drift_sd)

    def of_splits(self, pitcher: Bools, role: Floats) -> tuple[Floats, Floats]:
        """The rates of strikeouts and home runs, and the trials behind them and behind hits in play."""
        numbers = self._splits.take(pitcher, axis=1)
        intercepts, slopes, trials = numbers[:2], numbers[2:4], numbers[4:]
        return np.square(np.sin(_inside(intercepts + slopes * role))), trials


def _hits_column(kind: Kind, constants: Constants) -> list[float]:
    regular, fewest, most = kind.roles.regular_at_bats, kind.roles.fewest_at_bats, kind.roles.most_at_bats
    line, tau = kind.hits, kind.spread * constants.measured.hits.tau
    tau_variance = 4 * np.dot(kind.weights, (np.array(kind.spreads) / kind.spread - 1) ** 2)
    flat = np.dot(kind.weights, np.array(kind.spreads) < 1)
    unseen_variance = flat * (constants.chosen.unseen_spread * constants.measured.hits.tau) ** 2
    return [
        *(regular, max(fewest / regular, constants.chosen.least_role), most / regular, fewest, most),
        *(line.centre, line.level, line.slope, line.level_variance**0.5),
        *(line.level_variance + unseen_variance, line.slope_variance),
        *(0.25 / tau**2, tau_variance, constants.measured.drift * tau),
    ]


def _splits_column(kind: Kind, constants: Constants) -> list[float]:
    lines, measured = (kind.strikeouts, kind.home_runs), constants.measured
    skills = (measured.strikeouts, measured.home_runs, measured.in_play)
    return [
        *(line.intercept for line in lines),
        *(line.slope for line in lines),
        *(0.25 / (kind.spread * skill.tau) ** 2 for skill in skills),
    ]


def _inside(theta: Floats) -> Floats:
    inside: Floats = np.minimum(np.maximum(theta, _LOWEST), _HIGHEST)
    return inside
