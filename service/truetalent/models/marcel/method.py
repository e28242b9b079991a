"""Marcel as a method: weigh four seasons, regress to the league, allow for age, and rescale."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np

from truetalent.errors import InvalidInputError
from truetalent.models.marcel import lines
from truetalent.models.marcel.lines import OUTCOMES, SEASON_WEIGHTS, Totals
from truetalent.models.method import Belief, Group, Method, Model, Posterior, Predictor, Question, Rule, When
from truetalent.models.odd_lines import odd_line_notes, odd_lines
from truetalent.sides.notes import Note
from truetalent.sides.players import Columns, History, Players
from truetalent.sides.stat_table import STATS
from truetalent.sides.stats import Stat
from truetalent.sides.transform import to_theta
from truetalent.stats.arrays import Bools, Floats

# Plate appearances of a league-average hitter, added to everyone's weighted ones.
BALLAST = 1200.0
PEAK_AGE, YEARLY_GAIN, YEARLY_LOSS = 29, 0.006, 0.003
# Pitchers' rates over hitters', in the order of OUTCOMES: Retrosheet's, 2000-2023. A fit's own outweigh them.
_USUAL_PITCHER = np.array([0.68, 0.43, 0.27, 0.16, 0.45, 0.0, 0.31, 0.36, 2.07])
# One ballast for all outcomes misses by more than it implies. These sds of θ make the intervals hold.
_FURTHER_SD = {
    "avg": 0.009,
    "obp": 0.015,
    "slg": 0.008,
    "ops": 0.008,
    "woba": 0.011,
    "k_rate": 0.032,
    "bb_rate": 0.022,
    "hr_rate": 0.028,
}
_FALLS_WITH_TALENT = np.array([[name == "strikeouts"] for name in OUTCOMES])
_HITS = OUTCOMES.index("hits")


class Marcel:
    name = "marcel"
    summary = (
        "Tom Tango's baseline, for every stat: four seasons weighted 6, 5, 4 and 3, regressed to the league "
        "and adjusted for age."
    )
    options: Mapping[str, Any] = MappingProxyType({})
    stats = tuple(_FURTHER_SD)

    def reads(self, model: Model) -> Collection[str]:
        return (*OUTCOMES, "age", "history")

    def check(self, players: Players, model: Model) -> None:
        if not (players.at_bats.any() or lines.weighed(players.history).at_bats.any()):
            message = "nobody has an at-bat in this season or the three before; send players who do"
            raise InvalidInputError.at("players", message)

    def fit(self, players: Players, model: Model, when: When) -> tuple[list[Group], list[Note]]:
        count, now = len(players), lines.this_season(players)
        anyone = now.joined(lines.whole_seasons(players.history))
        read = lines.weighed(anyone)
        read = read.entries(read.at_bats + np.fmax(read["walks"], 0) > 0)
        has_batted = np.bincount(read.player, read.at_bats, count) > 0
        # Where only pitchers have batted, they are the league.
        has_hitters = (has_batted & ~players.is_pitcher).any()
        apart = players.is_pitcher & has_hitters
        hitters = read.entries(~apart[read.player])
        shares = lines.league_shares(hitters, anyone)
        rates = lines.league_rates(shares)

        def added(chosen: History) -> Totals:
            return lines.totals(chosen, count, shares, rates)

        whole = added(read)
        usual = _USUAL_PITCHER if has_hitters else 1.0
        pitchers = (whole.relative @ apart + BALLAST * usual) / (whole.trials @ apart + BALLAST)
        unscaled = _regressed(whole, 1.0) * _ageing(players["age"], apart, _share(added(now), whole))
        latest = added(hitters.entries(hitters.seasons_ago == hitters.seasons_ago.min())).trials.max(axis=0)
        scale = 1 / np.average(unscaled, axis=1, weights=latest + 1e-12)
        level = rates[:, :1] * scale[:, None]
        average = _theta(STATS["avg"], lines.expected_counts(level))
        group: Group = {
            "group": "all",
            "fitted": int(has_batted.sum()),
            "coefficients": {"intercept": float(average[0])},
            "prior": {"kind": "normal", "mean": 0.0, "sd": float(_talent_sd(0.0, 1.0, 1.0)), "unit": "theta"},
            "diagnostics": {
                "converged": True,
                "iterations": None,
                "log_likelihood": None,
                "optimality_gap": None,
                "r_squared": None,
            },
            "constants": {
                "shares": {name: share.tolist() for name, share in shares.items()},
                "scale": dict(zip(OUTCOMES, scale.tolist(), strict=True)),
                "pitchers": dict(zip(OUTCOMES, pitchers.tolist(), strict=True)),
                "kinds": np.unique(players.is_pitcher[has_batted]).tolist(),
            },
        }
        odd = odd_line_notes(
            players, np.flatnonzero(odd_lines(players.hits, players.at_bats, players.is_pitcher))
        )
        return [group], list(odd)

    def as_fitted(self, groups: list[Group]) -> Predictor:
        return self

    def rule(self, groups: list[Group], model: Model, fitted: Players) -> Rule:
        constants = groups[0]["constants"]
        shares = {name: np.array(share) for name, share in constants["shares"].items()}
        scale, pitchers = (
            np.array([[constants[key][name]] for name in OUTCOMES]) for key in ("scale", "pitchers")
        )
        return _Rule(fitted, shares, lines.league_rates(shares), scale, pitchers, constants["kinds"])


@dataclass(frozen=True)
class _Rule:
    fitted: Players
    shares: Columns
    rates: Floats
    scale: Floats
    pitchers: Floats
    # Of those fitted: False for hitters, True for pitchers.
    kinds: list[bool]

    def __call__(self, players: Players, question: Question) -> Posterior:
        history = lines.weighed(lines.whole_seasons(players.history))
        now, before = (
            lines.totals(each, len(players), self.shares, self.rates)
            for each in (lines.continued(players, self.fitted), history)
        )
        whole, age, is_pitcher = now + before, players["age"], players.is_pitcher
        target, share = np.where(is_pitcher, self.pitchers, 1.0), _share(now, whole)
        stops = {
            "league": np.ones_like(target),
            "role": target,
            "history": _regressed(before, target),
            "age": _regressed(before, target) * _ageing(age, is_pitcher, 0.0),
            "this_season": _regressed(whole, target) * _ageing(age, is_pitcher, share),
        }
        level = self.rates[:, :1] * self.scale
        way = {step: lines.expected_counts(level * relative) for step, relative in stops.items()}
        beliefs = {name: self._belief(STATS[name], way, whole, question.explain) for name in question.stats}
        flags = {"unseen_group": ~np.isin(is_pitcher, self.kinds)}
        steps = beliefs["avg"].steps
        explanation = steps and {
            "population": steps["league"],
            "covariates": steps["role"] + steps["age"],
            "history": steps["history"],
            "this_season": steps["this_season"],
        }
        return Posterior(beliefs, 1 - share[_HITS], players.outsider_flags(self.fitted), flags, explanation)

    def _belief(self, stat: Stat, way: Mapping[str, Columns], whole: Totals, explain: bool) -> Belief:
        counts, league = way["this_season"], lines.expected_counts(self.rates[:, :1])
        value, trials = stat.of(counts), stat.trials(counts)
        binomial = np.maximum(value * (stat.ceiling - value), 1e-12)
        luck = 1.0 if stat.is_binomial else np.maximum(stat.luck_variance(counts), 1e-12) / binomial
        seen = whole.trials[[OUTCOMES.index(name) for name in stat.ratios[0].numerator if name in stat.needs]]
        changes = np.diff([stat.of(each) for each in way.values()], axis=0, prepend=0.0) if explain else ()
        return Belief(
            theta=_theta(stat, counts),
            prior_theta=_theta(stat, way["age"]),
            sd=np.hypot(_talent_sd(seen.min(axis=0), trials, luck), _FURTHER_SD[stat.name]),
            shared_sd=np.zeros(len(value)),
            drift_sd=np.zeros(len(value)),
            league=float(stat.of(league)[0]),
            trials_per_at_bat=trials / counts["at_bats"],
            luck=luck,
            steps=dict(zip(way, changes, strict=explain)),
        )


def _regressed(seasons: Totals, target: Floats | float) -> Floats:
    return (seasons.relative + BALLAST * target) / (seasons.trials + BALLAST)


def _share(now: Totals, whole: Totals) -> Floats:
    """This season's share of the weight."""
    return now.trials / (whole.trials + BALLAST)


def _ageing(age: Floats, is_pitcher: Bools, share: Floats | float) -> Floats:
    """This season's line is of his present age, so its share is not adjusted. Nor is a pitcher's batting."""
    years = np.where(is_pitcher | np.isnan(age), 0.0, PEAK_AGE - age)
    factor: Floats = 1 + years * np.where(years > 0, YEARLY_GAIN, YEARLY_LOSS) * (1 - share)
    return np.where(_FALLS_WITH_TALENT, 1 / factor, factor)


def _talent_sd(
    weighted: Floats | float, trials_per_appearance: Floats | float, luck: Floats | float
) -> Floats:
    """As if all the weight, the ballast's too, were plate appearances of this season."""
    sd: Floats = np.sqrt(0.25 * luck * SEASON_WEIGHTS[0] / ((weighted + BALLAST) * trials_per_appearance))
    return sd


def _theta(stat: Stat, counts: Columns) -> Floats:
    return to_theta(stat.of(counts) / stat.ceiling)


MARCEL: Method = Marcel()
