"""Batters' playing time, and each of their totals for one plate appearance."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from truetalent.models.method import Belief, Posterior, Question
from truetalent.models.worth import playing_time
from truetalent.models.worth.batting_time import (
    MOST_IN_A_GAME,
    Job,
    main_positions,
    terms_of_projection,
)
from truetalent.models.worth.playing_time import SHARES, PlayingTime
from truetalent.models.worth.rates import Numbers, Rate
from truetalent.models.worth.schedule import GAMES
from truetalent.models.worth.stored import WorthFit
from truetalent.sides.batting import BATTING, WOBA_SCALE
from truetalent.sides.batting_totals import plate_appearances
from truetalent.sides.clubs import NEUTRAL
from truetalent.sides.players import Players
from truetalent.sides.stats import Counts, Stat
from truetalent.sides.stats import total as added
from truetalent.sides.totals import Total
from truetalent.stats.arrays import Bools, Floats

# The rates that runs and runs batted in follow from, and those of steals.
BRING_RUNS, STEALS = ("avg", "obp", "slg", "hr_rate", "sb_rate"), ("sb_rate", "cs_rate")
# A batter's own line says nothing of his rates before this season's, so these steps are not in his prior.
_OF_THIS_SEASON = ("club", "high in order", "runs now", "runs_batted_in now")
_LEAST_RATE, _LEAGUE_INDEX = 0.01, 100.0


class Index(NamedTuple):
    """A straight line in a rate."""

    stat: Stat
    belief: Belief
    scale: Numbers
    shift: Numbers


@dataclass(frozen=True)
class Batters:
    """Some players under one fit, in one season."""

    fit: WorthFit
    players: Players
    # The fit's rule for these players, and what was asked of it for their rates.
    rule: Callable[[Question], Posterior]
    question: Question
    totals: Collection[Total]
    # Playing time that the user gave, NaN where he did not: plate appearances, or failing those at-bats.
    given_trials: Floats
    given_at_bats: Floats
    # For whoever has neither, where playing time can't be predicted.
    usual_at_bats: float

    @cached_property
    def _now(self) -> Posterior:
        """Each one as he is today, which is what his playing time rests on."""
        return self.rule(Question(("avg", "obp", "woba"), False, np.ones(len(self.players)), park=NEUTRAL))

    @cached_property
    def is_pitcher(self) -> Floats:
        return np.fmax(self._now.pitcher, self._now.flags["likely_pitcher"])

    @cached_property
    def job(self) -> Job:
        """One who is sent again with a longer line keeps the use that he had by the fit's day."""
        players, fitted, woba = self.players, self.fit.players, self._now.beliefs["woba"]

        def as_fitted(of: Callable[[Players], Floats]) -> Floats:
            return np.where(players.in_fit >= 0, of(fitted)[players.in_fit], of(players))

        return Job(
            players,
            trials=as_fitted(plate_appearances),
            games=as_fitted(lambda each: each["games"]),
            recent=as_fitted(lambda each: each["recent_plate_appearances"]),
            above_league=np.asarray(_believed(woba, "woba", against_league=True).mean),
            is_pitcher=self.is_pitcher,
            schedule=self.fit.schedule,
            roles=self.fit.roles,
        )

    @property
    def is_predicted(self) -> bool:
        """Whether playing time can be. Careers are known only in the majors."""
        schedule = self.fit.schedule
        if self.question.seasons_ahead:
            return schedule.is_majors and schedule.played is not None
        return schedule.left is not None

    @cached_property
    def _predicted_time(self) -> PlayingTime:
        slopes, schedule = self.fit.constants["playing_time"], self.fit.schedule
        if ahead := self.question.seasons_ahead:
            odds = playing_time.log_odds(slopes["ahead"], self.job.terms_ahead(ahead))
            return PlayingTime.of(playing_time.chances_from(odds), MOST_IN_A_GAME * GAMES)
        if not schedule.left:
            return PlayingTime.sure(np.zeros(len(self.players)))
        most = MOST_IN_A_GAME * schedule.game_length * schedule.left
        odds = playing_time.log_odds(slopes["rest"], self.job.terms_of_the_rest())
        if "projected_plate_appearances" in self.players and not self.fit.has_whole_projections:
            theirs = self.players["projected_plate_appearances"] / most
            terms = terms_of_projection(theirs, SHARES @ playing_time.chances_from(odds))
            odds += playing_time.log_odds(slopes["projected"], terms)
        return PlayingTime.of(playing_time.chances_from(odds), most)

    @property
    def fortune(self) -> float:
        """The correlation of this season's playing time with what moves that of all his seasons."""
        return float(
            self.fit.constants["playing_time"]["career"]["ahead" if self.question.seasons_ahead else "rest"]
        )

    @property
    def is_given(self) -> Bools:
        return ~(np.isnan(self.given_trials) & np.isnan(self.given_at_bats))

    @cached_property
    def time(self) -> PlayingTime:
        """In plate appearances."""
        at_bats = self.given_at_bats
        if not self.is_predicted:
            at_bats = np.where(np.isnan(at_bats), self.usual_at_bats, at_bats)
        given = self.given_trials
        if not np.isnan(at_bats).all():
            given = np.where(np.isnan(given), at_bats * self.per_at_bat, given)
        if (is_given := ~np.isnan(given)).all():
            return PlayingTime.sure(given)
        return self._predicted_time.unless(is_given, given)

    @cached_property
    def per_at_bat(self) -> Numbers:
        """Plate appearances, in the park and the season asked."""
        question = replace(self.question, stats=("avg", "obp"), explain=False)
        return self.rule(question).beliefs["obp"].trials_per_at_bat

    @cached_property
    def at_bats(self) -> Floats:
        """Those that he is expected to have."""
        return self.time.expected / self.per_at_bat

    @cached_property
    def span(self) -> Floats:
        """The at-bats over which his talent drifts: those that he has if he plays."""
        return np.maximum(self.at_bats / np.maximum(self.time.chance_of_any, 1e-9), 1.0)

    @cached_property
    def _has_steals(self) -> bool:
        return "sb" in self.fit.stats

    def _beliefs(self, stats: Collection[str], park: str | None) -> dict[str, Belief]:
        asked = tuple(
            name for name in dict.fromkeys(("avg", *stats)) if self._has_steals or name not in STEALS
        )
        return dict(
            self.rule(replace(self.question, stats=asked, future_at_bats=self.span, park=park)).beliefs
        )

    @cached_property
    def in_park(self) -> dict[str, Belief]:
        rates = [total.rate for total in self.totals if total.rate]
        if any(name in self.fit.constants["scoring"] for total in self.totals for name in total.counted):
            rates += [*BRING_RUNS, "woba"]
        return self._beliefs(rates, self.question.park)

    @cached_property
    def _neutral(self) -> dict[str, Belief]:
        has_wins = any(total.name == "war" for total in self.totals)
        return self._beliefs(("woba", *(("obp", "hr_rate", *STEALS) if has_wins else ())), NEUTRAL)

    @cached_property
    def index(self) -> Index:
        """wRC+, over the span that was asked of rates."""
        belief = self.rule(replace(self.question, stats=("avg", "woba"), park=NEUTRAL)).beliefs["woba"]
        runs = self.league_runs(belief.league) * self.fit.scoring.levels["runs"]
        scale = _LEAGUE_INDEX / (WOBA_SCALE * runs)
        return Index(BATTING.stats["woba"], belief, scale, _LEAGUE_INDEX - scale * belief.league)

    def rate(self, total: Total) -> Rate:
        """For one plate appearance, of a total that adds up."""
        rate, slope = self._rate(total), self.fit.constants["follows_time"].get(total.name, 0.0)
        return replace(rate, follows_time=slope * self.unit_of_slope(total, rate))

    def unit_of_slope(self, total: Total, rate: Rate) -> Numbers:
        """A count follows playing time in proportion, and a value alike for every hitter."""
        return rate.mean if total.kind == "count" else 1.0 - self.is_pitcher

    def _rate(self, total: Total) -> Rate:
        if total.rate:
            belief = self.in_park[total.rate]
            return _believed(belief, total.rate).repeated(belief.trials_per_at_bat / self.per_at_bat)
        if total.kind != "count":
            runs = _believed(self._neutral["woba"], "woba", against_league=True).times(1.0 / WOBA_SCALE)
            return self._valued(total, runs, self._steals_to_come)
        return Rate.known(1.0) if total.name == "pa" else self._scored(next(iter(total.counted)))

    def league_runs(self, woba: Numbers) -> Numbers:
        """Those that a league's lines would bring in the majors, for each plate appearance."""
        line: dict[str, float] = self.fit.constants["scoring"]["league"]
        return np.maximum(line["one"] + line["woba"] * woba, _LEAST_RATE)

    def scoring_terms(self) -> dict[str, Rate]:
        beliefs = self.in_park
        terms = {"league": Rate.known(self.league_runs(beliefs["woba"].league))}
        for name in (name for name in BRING_RUNS if name in beliefs):
            terms[name] = _believed(beliefs[name], name, against_league=True)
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
        woba = _believed(self.in_park["woba"], "woba")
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
        # A pitcher is there to pitch, and whoever replaced him would bat no better.
        return runs.plus(*parts).times((1.0 - self.is_pitcher) / value["runs_in_a_win"])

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
        rates = {name: _believed(self._neutral[name], name) for name in ("obp", "hr_rate", *STEALS)}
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

    @cached_property
    def _from_park(self) -> Numbers:
        """What his own park adds to his wOBA."""
        at_home = self.rule(Question(("avg", "woba"), False, np.ones(len(self.players))))
        home, neutral = (_believed(each.beliefs["woba"], "woba").mean for each in (at_home, self._now))
        return home - neutral

    def so_far(self, total: Total) -> Floats:
        """Value is set against what the league has hit so far, where the fit holds enough of it to tell."""
        if total.kind == "count":
            return self.in_line(total, self.players)
        woba, trust = self.fit.woba_so_far
        return self.in_line(total, self.players, trust * (woba - self._now.beliefs["woba"].league))

    def in_line(self, total: Total, counts: Counts, league_above: Numbers = 0.0) -> Floats:
        """The stat in a line of this season's; NaN if it lacks the counts."""
        if total.kind == "count":
            needs = tuple(name for name in total.counted if name not in BATTING.rare_counts)
            found = added(total.counted, counts, needs)
            return np.where(counts["at_bats"] == 0, np.nan_to_num(found), found)
        above = BATTING.stats["woba"].of(counts) - self._from_park - self._now.beliefs["woba"].league
        rate = self._valued(
            total, Rate.known((above - league_above) / WOBA_SCALE), lambda: self._steals_in(counts)
        )
        value = rate.mean + np.zeros(len(self.players))
        if not total.adds_up:
            return value
        trials = BATTING.stats["obp"].trials(counts)
        # One who has not batted has no wOBA, and no runs either.
        return np.where((counts["at_bats"] == 0) & ~(trials > 0), 0.0, value * trials)

    def luck_in(self, total: Total, counts: Counts) -> tuple[Floats, Floats]:
        """What such a line weighs in a score, and that times the variance of its luck."""
        trials = plate_appearances(counts)
        if total.adds_up:
            return np.ones(len(trials)), self.rate(total).luck * trials
        return trials, self.index.stat.luck_variance(counts) * self.index.scale**2


def _believed(belief: Belief, stat: str, *, against_league: bool = False) -> Rate:
    return Rate.believed(belief, BATTING.stats[stat].ceiling, against_league=against_league)
