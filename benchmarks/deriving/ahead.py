"""How talent changes over the seasons ahead, among those who go on playing."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares, nnls

from benchmarks.deriving.levels import tallies
from benchmarks.rig.seasons import OPENING_DAY, YEARS, Inputs, Seasons
from truetalent.models.filter import stages
from truetalent.models.filter.chain import Chain, chain_of
from truetalent.models.filter.constants import POWER, Constants
from truetalent.models.filter.labels import Labelled
from truetalent.models.filter.outlook import from_surroundings
from truetalent.models.filter.usage import over_usual_age
from truetalent.models.filter.variances import ALLOWANCE, DRIFT_SPAN
from truetalent.models.hierarchical.learning import Asked, prepared
from truetalent.models.hierarchical.surroundings import Surroundings
from truetalent.models.method import When
from truetalent.models.population.majors import known_levels
from truetalent.sides.side import Side

AHEAD = (1, 2, 3, 4)
# About the share of talent's variance that a season adds.
_ROUGHLY_ADDED = 0.05


class _Pairs(NamedTuple):
    """A column for each player, cut and season ahead."""

    seasons_ahead: np.ndarray
    age: np.ndarray
    played: np.ndarray
    # By link: his gap to the league and its variance at the cut, and the league's level and his line then.
    gap: np.ndarray
    variance: np.ndarray
    level: np.ndarray
    # How far that level is from the one foreseen at the cut, and the variance foreseen.
    level_change: np.ndarray
    level_variance: np.ndarray
    successes: np.ndarray
    trials: np.ndarray


def _chain_of(side: Side) -> Chain:
    return chain_of(side, [link.name for link in side.talents if not link.figure])


def ahead_constants(seasons: Seasons, years: Collection[int], measured: Labelled) -> dict:
    """Fitted to the results of `years`, from any cut before them."""
    chain = _chain_of(seasons.side)
    constants = Constants.read(measured, chain)
    days = [f"{year}-{cut}" for year in YEARS for cut in (OPENING_DAY, "06-30")]
    found = [pairs for day in days for pairs in _pairs(seasons, day, years, constants)]
    every = _Pairs(*(np.concatenate(each, axis=-1) for each in zip(*found, strict=True)))
    lost, ageing, variance, of_level = {}, {}, {}, _of_the_level(chain, years)
    for row, link in enumerate(chain.links):
        pairs = _Pairs(*every[:3], *(each[row] for each in every[3:]))
        ahead = pairs.seasons_ahead
        wandered = ahead * of_level["ahead_level"][link] + (ahead * of_level["ahead_trend"][link]) ** 2
        (lost[link], *slopes), added = _fitted(pairs, _allowed_for(pairs, constants, row) + wandered)
        ageing[link] = dict(zip(constants.axes[POWER], slopes, strict=True))
        variance[link] = round(float(added / constants.spread[row, row]), 5)
    return {"ahead_lost": lost, "ahead_ageing": ageing, "ahead_variance": variance} | of_level


def _of_the_level(chain: Chain, years: Collection[int]) -> dict:
    """The mean square of its change over so many seasons, as a line in their number and its square."""
    levels, ahead = np.array([known_levels(chain, year).levels for year in years]), np.array(AHEAD)
    squares = np.square(levels[..., :1] - levels[..., ahead]).mean(axis=0)
    walk, trend = np.array([nnls(np.array([ahead, ahead**2]).T, each)[0] for each in squares]).T
    return {
        "ahead_level": dict(zip(chain.links, walk.round(7).tolist(), strict=True)),
        "ahead_trend": dict(zip(chain.links, np.sqrt(trend).round(5).tolist(), strict=True)),
    }


def _pairs(seasons: Seasons, day: str, years: Collection[int], constants: Constants) -> list[_Pairs]:
    side, chain = seasons.side, _chain_of(seasons.side)
    rows = [list(side.links).index(name) for name in chain.links]
    year, players = int(day[:4]), seasons.players(day, Inputs(side.counts, minors=True))
    players = players.take(~players.is_outsider).without_later_counts()
    ready = prepared(players, chain, {}, constants, Asked("mlb", When(year), {}))
    state, league = stages.learned(ready.cohort, ready.league, ready.survey.prior)
    around = from_surroundings(Surroundings({}, chain).to_come(players), league)
    found = []
    for ahead in (ahead for ahead in AHEAD if year + ahead in years):
        lines = seasons.whole.loc[year + ahead].query(f"{side.outsider} == 0").reindex(players.ids)
        level = known_levels(chain, year + ahead).levels[:, :1].repeat(len(players), axis=1)
        gap = state.talent.mean - league.to_come[:, None]
        line, played = (each[rows] for each in tallies(lines, side)), lines[side.unit].to_numpy()
        pairs = _Pairs(
            np.full(len(players), ahead),
            players["age"],
            played,
            gap,
            state.talent.variance,
            level + around,
            level - league.to_come[:, None],
            league.level_variance[:, None] + 0 * level,
            *line,
        )
        found.append(_Pairs(*(each[..., played > 0] for each in pairs)))
    return found


def _allowed_for(pairs: _Pairs, constants: Constants, row: int) -> np.ndarray:
    """What an outcome's interval adds to the filter's variance in any season."""
    variance = pairs.variance + pairs.seasons_ahead * _ROUGHLY_ADDED * constants.spread[row, row]
    unproven = constants.unproven[row] * np.minimum(variance / constants.spread[row, row], 1.0) * variance
    span = (np.maximum(pairs.played, 1) / DRIFT_SPAN) ** constants.drift_power
    return pairs.level_variance + ALLOWANCE * variance + span * (constants.drift[row, row] + unproven)


def _fitted(pairs: _Pairs, allowed_for: np.ndarray) -> tuple[list[float], float]:
    """One link's loss and ageing, and the variance that a season adds."""
    rate = pairs.successes / np.maximum(pairs.trials, 1)
    seasons = np.arange(max(AHEAD))[:, None]
    age = over_usual_age(pairs.age + seasons)
    # For each season on the way, how many come after it; it counts only if it is on the way.
    after, counts = np.maximum(pairs.seasons_ahead - 1 - seasons, 0), seasons < pairs.seasons_ahead
    weight = pairs.trials / (1.0 + 4.0 * pairs.trials * pairs.variance.mean())

    def misses(numbers: np.ndarray) -> np.ndarray:
        kept, ageing = 1.0 - numbers[0], numbers[1] + numbers[2] * age + numbers[3] * age**2
        theta = (
            pairs.level + kept**pairs.seasons_ahead * pairs.gap + (counts * kept**after * ageing).sum(axis=0)
        )
        return (rate - np.sin(theta) ** 2) / np.sin(2 * pairs.level)

    # By trials, as predictions are scored.
    numbers = least_squares(lambda each: np.sqrt(pairs.trials) * misses(each), np.zeros(4)).x
    kept = 1.0 - numbers[0]
    luck = rate * (1.0 - rate) / np.maximum(pairs.trials - 1, 1) / np.sin(2 * pairs.level) ** 2
    # An interval has to hold the league's change too, which nobody knew at the cut.
    unforeseen = misses(numbers) + pairs.level_change
    unexplained = unforeseen**2 - luck - kept ** (2 * pairs.seasons_ahead) * pairs.variance - allowed_for
    added = (weight @ unexplained) / (weight @ (counts * kept ** (2 * after)).sum(axis=0))
    return np.round(numbers, 5).tolist(), max(float(added), 0.0)
