"""A batter's runs, runs batted in and value, for one plate appearance."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from truetalent.models.method import Belief
from truetalent.models.worth.batting_time import main_positions
from truetalent.models.worth.rates import Numbers, Rate
from truetalent.models.worth.valuing import Index, Worth
from truetalent.sides.batting import BATTING, WOBA_SCALE
from truetalent.sides.clubs import NEUTRAL
from truetalent.sides.stats import Counts
from truetalent.sides.totals import Total
from truetalent.stats.arrays import Floats

# The rates that runs and runs batted in follow from, and those of steals.
BRING_RUNS, STEALS = ("avg", "obp", "slg", "hr_rate", "sb_rate"), ("sb_rate", "cs_rate")
# A batter's own line says nothing of his rates before this season's, so these steps are not in his prior.
_OF_THIS_SEASON = ("club", "high in order", "runs now", "runs_batted_in now")
_LEAST_RATE, _LEAGUE_INDEX = 0.01, 100.0


class Batters(Worth):
    time_total, measure = "pa", ("obp", 1)

    @cached_property
    def _has_steals(self) -> bool:
        return "sb" in self.fit.stats

    def _beliefs(self, stats: Collection[str], park: str | None) -> Mapping[str, Belief]:
        return super()._beliefs([name for name in stats if self._has_steals or name not in STEALS], park)

    def _rates_needed(self) -> list[str]:
        scores = any(name in self.fit.constants["scoring"] for total in self.totals for name in total.counted)
        return super()._rates_needed() + [*BRING_RUNS, "woba"] * scores

    @cached_property
    def _neutral(self) -> Mapping[str, Belief]:
        has_wins = any(total.name == "war" for total in self.totals)
        return self._beliefs(("woba", *(("obp", "hr_rate", *STEALS) if has_wins else ())), NEUTRAL)

    @cached_property
    def index(self) -> Index:
        """wRC+, over the span that was asked of rates."""
        belief = self._answer(replace(self.question, park=NEUTRAL), "woba").beliefs["woba"]
        runs = self.league_runs(belief.league) * self.fit.scoring.levels["runs"]
        scale = _LEAGUE_INDEX / (WOBA_SCALE * runs)
        return Index(BATTING.stats["woba"], belief, scale, _LEAGUE_INDEX - scale * belief.league)

    def _own_rate(self, total: Total) -> Rate:
        if total.kind == "count":
            return self._scored(next(iter(total.counted)))
        runs = self.believed(self._neutral, "woba", against_league=True).times(1.0 / WOBA_SCALE)
        return self._valued(total, runs, self._steals_to_come)

    def league_runs(self, woba: Numbers) -> Numbers:
        """Those that a league's lines would bring in the majors, for each plate appearance."""
        line: dict[str, float] = self.fit.constants["scoring"]["league"]
        return np.maximum(line["one"] + line["woba"] * woba, _LEAST_RATE)

    def scoring_terms(self) -> dict[str, Rate]:
        beliefs = self.in_park
        terms = {"league": Rate.known(self.league_runs(beliefs["woba"].league))}
        for name in (name for name in BRING_RUNS if name in beliefs):
            terms[name] = self.believed(beliefs, name, against_league=True)
        for name, values in self.fit.scoring.settings(self.players, self.question.seasons_ahead).items():
            term = Rate.known(values, "club" if name == "club" else "batting_order")
            terms[name] = replace(term, prior=0.0) if name in _OF_THIS_SEASON else term
        return terms

    def _scored(self, count: str) -> Rate:
        constants = self.fit.constants["scoring"][count]
        first, *rest = (
            term.times(constants["slopes"].get(name, 0.0)) for name, term in self.scoring_terms().items()
        )
        rate = first.plus(*rest).at_least(_LEAST_RATE).times(self.fit.scoring.levels[count])
        doubt = (constants["doubt"] * rate.mean) ** 2
        # The terms' own variances are not independent, so it is measured whole. wOBA's tells whose is larger.
        woba = self.believed(self.in_park, "woba")
        talent = doubt + constants["woba_doubt"] * (woba.talent + woba.drift)
        return replace(rate, talent=talent, drift=0.0, luck=constants["luck"] * rate.mean)

    def _valued(self, total: Total, runs: Rate, steals: Callable[[], Rate]) -> Rate:
        """From his batting runs for each plate appearance."""
        if total.name == "batting_runs":
            return runs
        if total.name == "wrc_plus":
            return runs.times(WOBA_SCALE * self.index.scale).plus(Rate.known(_LEAGUE_INDEX))
        value = self.fit.constants["value"]
        position = np.array([value["positions"].get(each, 0.0) for each in main_positions(self.players)])
        parts = (
            steals(),
            Rate.known(position, "position"),
            Rate.known(np.nan_to_num(self.players["fielding_runs"]) * value["fielding"], "fielding"),
            Rate.known(value["replacement"], "replacement"),
        )
        return runs.plus(*parts).times(self._wins_in_a_run)

    def _usual_steals(self, on_base: Numbers) -> Numbers:
        """The runs that the league's steals bring, for one who is on base so often."""
        beliefs, worth = self._neutral, self.fit.constants["value"]["steals"]
        usual = sum(worth[name] * beliefs[name].league for name in STEALS)
        found: Numbers = usual * on_base / (beliefs["obp"].league - beliefs["hr_rate"].league)
        return found

    def _steals_to_come(self) -> Rate:
        if not self._has_steals:
            return Rate.known(0.0)
        worth = self.fit.constants["value"]["steals"]
        rates = {name: self.believed(self._neutral, name) for name in ("obp", "hr_rate", *STEALS)}
        usual = Rate.known(-self._usual_steals(rates["obp"].mean - rates["hr_rate"].mean))
        runs = usual.plus(*(rates[name].times(worth[name]) for name in STEALS))
        return replace(runs, steps={"steals": runs.mean})

    def _steals_in(self, counts: Counts) -> Rate:
        if not self._has_steals:
            return Rate.known(0.0)
        worth, stats = self.fit.constants["value"]["steals"], BATTING.stats
        usual = self._usual_steals(stats["obp"].of(counts) - stats["hr_rate"].of(counts))
        runs = worth["sb_rate"] * stats["sb_rate"].of(counts) - usual
        return Rate.known(np.nan_to_num(runs + worth["cs_rate"] * np.nan_to_num(stats["cs_rate"].of(counts))))

    def _value_in(self, total: Total, counts: Counts, league_above: Numbers) -> Floats:
        runs = Rate.known(self.above_league_in(counts, league_above) / WOBA_SCALE)
        value = self._valued(total, runs, lambda: self._steals_in(counts)).mean + np.zeros(len(self.players))
        return value * BATTING.stats["obp"].trials(counts) if total.adds_up else value
