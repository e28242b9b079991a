"""Some players' time to come, and each of their totals for one unit of it. Each side has a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from truetalent.models.method import Belief, Posterior, Question
from truetalent.models.worth.job import Job, terms_of_projection
from truetalent.models.worth.playing_time import PlayingTime
from truetalent.models.worth.rates import Numbers, Rate
from truetalent.models.worth.schedule import GAMES
from truetalent.models.worth.stored import WorthFit
from truetalent.sides.clubs import NEUTRAL
from truetalent.sides.players import Columns, Players
from truetalent.sides.side import Side
from truetalent.sides.stats import Counts, Stat
from truetalent.sides.stats import total as added
from truetalent.sides.totals import Total
from truetalent.stats.arrays import Bools, Floats

# The shares of an outsider between which he is in part one. Below he is none, and above he is nothing else.
_IN_DOUBT = (0.1, 0.9)


def fields_of_time(side: Side) -> tuple[str, str]:
    """Those in which playing time is given: as it is predicted, which wins, and in the side's unit."""
    return side.future[0], f"future_{side.unit}"


class Index(NamedTuple):
    """A straight line in a rate."""

    stat: Stat
    belief: Belief
    scale: Numbers
    shift: Numbers


@dataclass(frozen=True)
class Worth(ABC):
    """Some players under one fit, in one season."""

    # The total that is playing time itself. A rate whose trials measure it, and so many to its unit.
    time_total: ClassVar[str]
    measure: ClassVar[tuple[str, int]]

    fit: WorthFit
    players: Players
    # The fit's rule for these players, and what was asked of it for their rates.
    rule: Callable[[Question], Posterior]
    question: Question
    totals: Collection[Total]
    # For each of `fields_of_time`, what the user gave, and NaN where he did not.
    given: Columns

    @abstractmethod
    def _own_rate(self, total: Total) -> Rate:
        """Of a total that is neither playing time nor the top of one of the side's rates."""

    @abstractmethod
    def _value_in(self, total: Total, counts: Counts, league_above: Numbers) -> Floats:
        """In a line of this season's, if the league has been so far above what is expected of it."""

    @property
    def index(self) -> Index:
        """For a side that has a total of that kind."""
        raise NotImplementedError

    def _answer(self, question: Question, *stats: str) -> Posterior:
        asked = tuple(dict.fromkeys((self.players.side.usual_stat, *stats)))
        return self.rule(replace(question, stats=asked))

    @property
    def _runs(self) -> str:
        """The stat that they follow."""
        return self.players.side.runs[0]

    def _today(self, park: str | None) -> Posterior:
        question = Question((), False, np.ones(len(self.players)), park, role=self.question.role)
        return self._answer(question, self._runs)

    @cached_property
    def _now(self) -> Posterior:
        """Each one as he is today, which is what his playing time rests on."""
        return self._today(NEUTRAL)

    def believed(self, beliefs: Mapping[str, Belief], stat: str, *, against_league: bool = False) -> Rate:
        ceiling = self.players.side.stats[stat].ceiling
        return Rate.believed(beliefs[stat], ceiling, against_league=against_league)

    @cached_property
    def is_outsider(self) -> Floats:
        """As far as his rates take him for one, so that a man who plays both ways is worth his wins."""
        share = self._now.outsider_share
        return np.fmax(self._now.pitcher, 0.0) if share is None else np.interp(share, _IN_DOUBT, (0, 1))

    @property
    def _wins_in_a_run(self) -> Floats:
        """None for an outsider: he is there for the other side, and a replacement would do no better."""
        wins: Floats = (1.0 - self.is_outsider) / self.fit.constants["value"]["runs_in_a_win"]
        return wins

    @cached_property
    def job(self) -> Job:
        """One who is sent again with a longer line keeps the use that he had by the fit's day."""
        players, fit = self.players, self.fit
        now = {
            name: np.where(players.in_fit >= 0, fit.players[name][players.in_fit], players[name])
            for name in (*players.side.counts, fit.job.recent_field)
        }
        above = np.asarray(self.believed(self._now.beliefs, self._runs, against_league=True).mean)
        return fit.job(players, now, above, self.is_outsider, fit.schedule, fit.roles, self.question.role)

    @property
    def is_predicted(self) -> bool:
        """Whether playing time can be. Careers are known only in the majors."""
        schedule = self.fit.schedule
        if self.question.seasons_ahead:
            return schedule.is_majors and schedule.played is not None
        return schedule.left is not None

    @cached_property
    def _predicted_time(self) -> PlayingTime:
        slopes, job, bands = self.fit.constants["playing_time"], self.job, self.job.bands
        if ahead := self.question.seasons_ahead:
            return bands.time(
                bands.log_odds(slopes["ahead"], job.terms_ahead(ahead)), job.most_in_a_game * GAMES
            )
        if not (most := job.most_of_the_rest):
            return PlayingTime.sure(np.zeros(len(self.players)))
        odds = bands.log_odds(slopes["rest"], job.terms_of_the_rest())
        if job.projected_field in self.players and not self.fit.has_whole_projections:
            terms = terms_of_projection(job.projected / most, bands.shares @ bands.chances(odds))
            odds += bands.log_odds(slopes["projected"], terms)
        return bands.time(odds, most)

    @property
    def fortune(self) -> float:
        """The correlation of this season's playing time with what moves that of all his seasons."""
        career = self.fit.constants["playing_time"]["career"]
        return float(career["ahead" if self.question.seasons_ahead else "rest"])

    @property
    def is_given(self) -> Bools:
        return ~np.logical_and(*map(np.isnan, self.given.values()))

    @cached_property
    def time(self) -> PlayingTime:
        side, figures = self.players.side, dict(self.given)
        if not self.is_predicted:
            figures[side.asking.span] = np.where(
                self.is_given, figures[side.asking.span], side.asking.usual_span
            )
        given, units = map(figures.__getitem__, fields_of_time(side))
        if not np.isnan(units).all():
            given = np.where(np.isnan(given), units * self.per_unit, given)
        if (is_given := ~np.isnan(given)).all():
            return PlayingTime.sure(given)
        return self._predicted_time.unless(is_given, given)

    @cached_property
    def per_unit(self) -> Numbers:
        """Playing time for each of the side's units, in the park and the season asked."""
        stat, trials = self.measure
        return (
            self._answer(replace(self.question, explain=False), stat).beliefs[stat].trials_per_at_bat / trials
        )

    @cached_property
    def units(self) -> Floats:
        """Those that he is expected to have."""
        return self.time.expected / self.per_unit

    @cached_property
    def span(self) -> Floats:
        """The units over which his talent drifts: those that he has if he plays."""
        return np.maximum(self.units / np.maximum(self.time.chance_of_any, 1e-9), 1.0)

    def _beliefs(self, stats: Collection[str], park: str | None) -> Mapping[str, Belief]:
        return self._answer(replace(self.question, future_at_bats=self.span, park=park), *stats).beliefs

    def _rates_needed(self) -> list[str]:
        return [total.rate for total in self.totals if total.rate]

    @cached_property
    def in_park(self) -> Mapping[str, Belief]:
        return self._beliefs(self._rates_needed(), self.question.park)

    def rate(self, total: Total) -> Rate:
        """For one unit of playing time, of a total that adds up."""
        rate, slope = self._rate(total), self.fit.constants["follows_time"].get(total.name, 0.0)
        return replace(rate, follows_time=slope * self.unit_of_slope(total, rate))

    def unit_of_slope(self, total: Total, rate: Rate) -> Numbers:
        """A count follows playing time in proportion, and a value alike for everyone who has any."""
        return rate.mean if total.kind == "count" else 1.0 - self.is_outsider

    def _rate(self, total: Total) -> Rate:
        if total.rate:
            trials = self.in_park[total.rate].trials_per_at_bat / self.per_unit
            return self.believed(self.in_park, total.rate).times(1.0 / total.rate_per).repeated(trials)
        return Rate.known(1.0) if total.name == self.time_total else self._own_rate(total)

    @cached_property
    def _level(self) -> Numbers:
        """What the stat that runs follow would be for a usual player in his park."""
        if self.question.role:
            return replace(self, question=replace(self.question, role=None))._level
        at_home, neutral = (
            self.believed(each.beliefs, self._runs).mean for each in (self._today(None), self._now)
        )
        return self._now.beliefs[self._runs].league + at_home - neutral

    def above_league_in(self, counts: Counts, league_above: Numbers) -> Floats:
        """The stat that runs follow, free of his park."""
        return self.players.side.stats[self._runs].of(counts) - self._level - league_above

    def so_far(self, total: Total) -> Floats:
        """Value is set against what the league has done so far, where the fit holds enough of it to tell."""
        if total.kind == "count":
            return self.in_line(total, self.players)
        level, trust = self.fit.level_so_far
        return self.in_line(total, self.players, trust * (level - self._now.beliefs[self._runs].league))

    def in_line(self, total: Total, counts: Counts, league_above: Numbers = 0.0) -> Floats:
        """The stat in a line of this season's; NaN if it lacks the counts."""
        side = self.players.side
        if total.kind == "count":
            needs = tuple(name for name in total.counted if name not in side.rare_counts)
            found = added(total.counted, counts, needs)
        else:
            found = self._value_in(total, counts, league_above)
        # One who has not played has no rates, but his totals are known.
        return np.where((counts[side.unit] == 0) & total.adds_up, np.nan_to_num(found), found)

    def luck_in(self, total: Total, counts: Counts) -> tuple[Floats, Floats]:
        """What such a line weighs in a score, and that times the variance of its luck."""
        time = self.fit.job.time_in(counts)
        if total.adds_up:
            return np.ones(len(time)), self.rate(total).luck * time
        return time, self.index.stat.luck_variance(counts) * self.index.scale**2
