"""What one side's constants are fitted to, and the cases that are drawn for them.

They are fitted to what came after each cut. The games before it would mislead: playing time follows luck,
which makes the slopes in role look steeper and the spread about them narrower than they are. The mix of
inputs matters too: the slopes in role are only pinned down by cases with little history.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from benchmarks.deriving.cases import Case, case_of
from benchmarks.deriving.levels import tallies
from benchmarks.deriving.loss import Loss
from benchmarks.deriving.parameters import Parameters, Size
from benchmarks.rig.seasons import OPENING_DAY, YEARS, Inputs, Seasons, tracked_figures
from truetalent.models.filter.chain import chain_of
from truetalent.models.filter.constants import Constants
from truetalent.sides.fields import LATER
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.sides.transform import observed_theta

FITTED_YEARS = (2003, 2004, *YEARS)

_CUTS = {OPENING_DAY: 0.22, "04-30": 0.28, "05-31": 0.12, "06-30": 0.28, "07-31": 0.1}
# Cases from the first year and from the last: recent seasons are more like those to come.
_CASES = (30, 80)
# Further ones with batted balls, in each year that has a season of them before it.
_TRACKED_CASES, _FIRST_TRACKED = 22, 2016
# The shares of cases with a part season's projection or figures, with one expected figure left out, with each
# tracked figure left out, and with history and age for only some.
_PART_SEASON, _ONE_EXPECTED, _UNTRACKED, _PATCHY = 0.12, 0.3, 0.1, 0.08
# The trials that make a season tell where talent's covariance starts.
_TELLING_TRIALS = 250


@dataclass(frozen=True)
class Recipe:
    side: Side
    loss: Loss
    # The sizes of model that were tried, the largest first; and the size and ridge that are used.
    sizes: Mapping[str, Size]
    size: str
    ridge: float
    # Each mix of inputs and its share of the cases; the fullest short of tracked figures; and that with them.
    mixes: Mapping[Inputs, float]
    full: Inputs
    tracked: Inputs
    # The share of those with the counts of `full` that have clubs too.
    with_clubs: float
    # The links to carry and the stats to score. Few sets of them are used, since each is compiled apart.
    scored_in: Callable[[Inputs], tuple[Collection[str], tuple[str, ...]]]
    # A case holds every insider, and as many outsiders as there is room for.
    most_players: int
    # No case holds a man who has no record once games have been played, so his slopes are set by judgement:
    # they put him at about a replacement's level.
    passed_over: Mapping[str, float]
    # `Constants.unproven`, in round numbers at which intervals hold.
    unproven: Mapping[str, float]
    # The weight of the paper's TSE in a case.
    guarded: Callable[[Inputs, Case], float] = lambda *_: 0.0
    # Offsets' slopes that are measured apart, by offset and link.
    known: Callable[[Seasons], dict] = lambda _: {}
    # Any further constants, from these years and those that the descent found.
    further: Callable[[Seasons, Collection[int], dict], dict] = lambda *_: {}

    def parameters(self, seasons: Seasons) -> Parameters:
        pooled = seasons.table("months").groupby(self.side.outsider).sum(numeric_only=True)
        successes, trials = tallies(pooled, self.side)
        as_insiders, as_outsiders = np.arcsin(np.sqrt(successes / np.maximum(trials, 1))).T
        # To two decimals, which says next to nothing of a season that is held out.
        gap = np.round(as_outsiders - as_insiders, 2)
        largest = next(iter(self.sizes.values()))
        return Parameters(chain_of(self.side, self.side.links), largest, gap, self.known(seasons))

    def rough_spread(self, seasons: Seasons, years: Collection[int]) -> np.ndarray:
        """Where talent's covariance starts: that of regulars' θ in one season with theirs in the next."""
        lines = seasons.whole.join(seasons.figures.xs("", level="through"))
        lines = lines[lines[self.side.unit] >= _TELLING_TRIALS]
        successes, trials = tallies(lines, self.side)
        theta = pd.DataFrame(np.where(trials > 0, observed_theta(successes, trials), np.nan).T, lines.index)
        theta -= theta.groupby("season").transform("mean")
        following = theta[theta.index.get_level_values("season").isin(years)]
        before = theta.rename(index=lambda season: season + 1, level="season").reindex(following.index)
        across = pd.concat([before, following], axis=1).cov().to_numpy()[: len(trials), len(trials) :]
        return (across + across.T) / 2

    def cases(self, seasons: Seasons, year: int, start: Constants) -> Iterator[Case]:
        random = np.random.default_rng(year)
        count = round(np.interp(year, (FITTED_YEARS[0], FITTED_YEARS[-1]), _CASES))
        drawn = random.choice(len(self.mixes), count, p=list(self.mixes.values()))
        mixes = [list(self.mixes)[each] for each in drawn]
        for mix in mixes + [self.tracked] * _TRACKED_CASES * (year >= _FIRST_TRACKED):
            day, inputs = self._drawn(seasons, year, mix, random)
            players = self._thinned(_with_later_figures(seasons, day, inputs), random)
            links, stats = self.scored_in(inputs)
            is_dated = inputs.clubs or random.random() < 0.4
            case = case_of(players, chain_of(self.side, links), start, stats, year, is_dated)
            yield replace(case, guarded=self.guarded(inputs, case))

    def _drawn(
        self, seasons: Seasons, year: int, inputs: Inputs, random: np.random.Generator
    ) -> tuple[str, Inputs]:
        day = f"{year}-{random.choice(list(_CUTS), p=list(_CUTS.values()))}"
        if not len(seasons.table("preseason").query("system == @inputs.preseason and season == @year")):
            inputs = replace(inputs, preseason=None)
        if day.endswith(OPENING_DAY) and not inputs.depth:
            inputs = self.full
        if inputs.counts == self.full.counts and random.random() < self.with_clubs:
            inputs = replace(inputs, clubs=True)
        snapshots = [each for each in seasons.snapshots if int(each[0][:4]) == year]
        tracked = sorted({each for _, each, _ in seasons.figures.index if each.startswith(str(year))})
        if snapshots and not inputs.batted_balls and random.random() < _PART_SEASON:
            day, system = snapshots[random.integers(len(snapshots))]
            return day, replace(self.full, current=system, clubs=inputs.clubs)
        if tracked and inputs.statcast and random.random() < _PART_SEASON:
            day = str(random.choice(tracked))
        return day, inputs

    def _thinned(self, players: Players, random: np.random.Generator) -> Players:
        if len(players) > self.most_players:
            order = np.argsort(players.is_outsider + random.random(len(players)))
            players = players.take(np.sort(order[: self.most_players]))
        lacking = [name for name in tracked_figures(self.side) if random.random() < _UNTRACKED]
        if random.random() < _ONE_EXPECTED:
            lacking.append(random.choice(list(self.side.expected)))
        earlier = {name: column for name, column in players.history.numbers.items() if name not in lacking}
        players = replace(players.without(*lacking), history=replace(players.history, numbers=earlier))
        if random.random() < _PATCHY and players.trials.any():
            sent = random.random((2, len(players))) < random.uniform(0.1, 0.9)
            players = replace(players, history=players.history.entries(sent[0, players.history.player]))
            players = players.with_numbers(age=np.where(sent[1], players["age"], np.nan))
        return players


def _with_later_figures(seasons: Seasons, day: str, inputs: Inputs) -> Players:
    """On opening day, the season's tracked figures are what followed."""
    players = seasons.players(day, inputs)
    if not (inputs.batted_balls and day.endswith(OPENING_DAY)):
        return players
    figures = seasons.figures.loc[int(day[:4]), ""].reindex(players.ids)
    later = {LATER + name: figures[name].to_numpy() for name in tracked_figures(seasons.side)}
    return players.with_numbers(**later)
