"""A pitcher's wins, for one inning."""

from functools import cached_property

import numpy as np

from truetalent.models.worth.pitching_time import RELIEVERS_LOAD, PitchingJob, started_in
from truetalent.models.worth.rates import Numbers, Rate
from truetalent.models.worth.valuing import Worth
from truetalent.sides.clubs import NEUTRAL
from truetalent.sides.pitching import OUTS_IN_GAME, OUTS_IN_INNING
from truetalent.sides.pitching_totals import innings
from truetalent.sides.stats import Counts
from truetalent.sides.totals import Total
from truetalent.stats.arrays import Floats


class Pitchers(Worth):
    time_total, measure = "ip", ("era", OUTS_IN_INNING)

    @cached_property
    def starting(self) -> Floats:
        """The share of his innings that are a starter's."""
        assert isinstance(self.job, PitchingJob)
        return self.job.starting

    def unit_of_slope(self, total: Total, rate: Rate) -> Numbers:
        """Ten innings more say more of a reliever than of a starter."""
        return super().unit_of_slope(total, rate) / (RELIEVERS_LOAD + (1.0 - RELIEVERS_LOAD) * self.starting)

    def _own_rate(self, total: Total) -> Rate:
        era = self.believed(self._beliefs((), NEUTRAL), "era", against_league=True)
        return self._wins(era.times(1.0 / OUTS_IN_GAME).repeated(OUTS_IN_INNING), self.starting)

    def _wins(self, runs_allowed: Rate, starting: Floats) -> Rate:
        """From those that he allows in an inning, beyond the league's."""
        below = self.fit.constants["value"]["replacement"]
        replacement = Rate.known(
            below["starter"] * starting + below["reliever"] * (1 - starting), "replacement"
        )
        return runs_allowed.times(-1.0).plus(replacement).times(self._wins_in_a_run)

    def _value_in(self, total: Total, counts: Counts, league_above: Numbers) -> Floats:
        time = innings(counts)
        runs = Rate.known(self.above_league_in(counts, league_above) * OUTS_IN_INNING / OUTS_IN_GAME)
        wins = self._wins(runs, started_in(counts, self.starting)).mean * time
        # Without an out he has no ERA, but his runs count.
        return np.where(time > 0, wins, -counts["earned_runs"] * self._wins_in_a_run)
