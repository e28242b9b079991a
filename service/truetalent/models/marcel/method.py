"""Marcel as a method: weigh four seasons, regress to the league, allow for age, and rescale."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from truetalent.errors import InvalidInputError
from truetalent.models.marcel import lines
from truetalent.models.marcel.lines import Totals
from truetalent.models.marcel.recipes import RECIPES, Recipe
from truetalent.models.method import Belief, Group, Method, Model, Posterior, Predictor, Question, Rule, When
from truetalent.models.odd_lines import odd_among, odd_line_notes
from truetalent.sides.batting import BATTING
from truetalent.sides.notes import Note
from truetalent.sides.players import Columns, History, Players
from truetalent.sides.side import Side
from truetalent.sides.stats import Stat
from truetalent.sides.transform import to_theta
from truetalent.stats.arrays import Bools, Floats

# Plate appearances of a league-average player, added to everyone's weighted ones.
BALLAST = 1200.0
PEAK_AGE, YEARLY_GAIN, YEARLY_LOSS = 29, 0.006, 0.003


@dataclass(frozen=True)
class Marcel:
    recipe: Recipe = RECIPES[BATTING]

    name = "marcel"
    summary = (
        "Tom Tango's baseline, for every stat: four seasons weighted 6, 5, 4 and 3, regressed to the league "
        "and adjusted for age."
    )

    @property
    def options(self) -> Mapping[str, Any]:
        return {}

    @property
    def stats(self) -> Collection[str]:
        return self.recipe.further_sd.keys()

    def for_side(self, side: Side) -> "Marcel":
        return Marcel(RECIPES[side])

    def reads(self, model: Model) -> Collection[str]:
        return (*self.recipe.outcomes, "age", "history")

    def check(self, players: Players, model: Model) -> None:
        side = players.side
        if not (players.trials.any() or lines.weighed(players.history)[side.unit].any()):
            message = (
                f"nobody has {side.unit_words[0]} in this season or the three before; send players who do"
            )
            raise InvalidInputError.at("players", message)

    def fit(self, players: Players, model: Model, when: When) -> tuple[list[Group], list[Note]]:
        recipe, count, side = RECIPES[players.side], len(players), players.side
        now = lines.this_season(recipe, players)
        anyone = now.joined(lines.whole_seasons(recipe, players.history))
        read = lines.weighed(anyone)
        read = read.entries(read[side.unit] + np.fmax(read["walks"], 0) > 0)
        has_played = np.bincount(read.player, read[side.unit], count) > 0
        # Where only outsiders have played, they are the league.
        has_insiders = (has_played & ~players.is_outsider).any()
        apart = players.is_outsider & has_insiders
        insiders = read.entries(~apart[read.player])
        shares = lines.league_shares(recipe, insiders, anyone)
        rates = lines.league_rates(recipe, shares)

        def added(chosen: History) -> Totals:
            return lines.totals(recipe, chosen, count, shares, rates)

        whole = added(read)
        usual = np.array(recipe.usual_outsider) if has_insiders else 1.0
        outsiders = (whole.relative @ apart + BALLAST * usual) / (whole.trials @ apart + BALLAST)
        unscaled = _regressed(whole, 1.0) * _ageing(recipe, players["age"], apart, _share(added(now), whole))
        latest = added(insiders.entries(insiders.seasons_ago == insiders.seasons_ago.min())).trials.max(
            axis=0
        )
        scale = 1 / np.average(unscaled, axis=1, weights=latest + 1e-12)
        level = rates[:, :1] * scale[:, None]
        average = _theta(side.stats[side.usual_stat], lines.expected_counts(recipe, level, _lacking(shares)))
        spread = float(_talent_sd(recipe, 0.0, 1.0, 1.0))
        group: Group = {
            "group": "all",
            "fitted": int(has_played.sum()),
            "coefficients": {"intercept": float(average[0])},
            "prior": {"kind": "normal", "mean": 0.0, "sd": spread, "unit": "theta"},
            "diagnostics": {
                "converged": True,
                "iterations": None,
                "log_likelihood": None,
                "optimality_gap": None,
                "r_squared": None,
            },
            "constants": {
                "shares": {name: share.tolist() for name, share in shares.items()},
                "scale": dict(zip(recipe.outcomes, scale.tolist(), strict=True)),
                # The outsiders', on either side.
                "pitchers": dict(zip(recipe.outcomes, outsiders.tolist(), strict=True)),
                "kinds": np.unique(players.is_outsider[has_played]).tolist(),
            },
        }
        odd = odd_line_notes(players, np.flatnonzero(odd_among(players, players.is_outsider)))
        return [group], list(odd)

    def as_fitted(self, groups: list[Group]) -> Predictor:
        return self

    def rule(self, groups: list[Group], model: Model, fitted: Players) -> Rule:
        recipe, constants = RECIPES[fitted.side], groups[0]["constants"]
        shares = {name: np.array(share) for name, share in constants["shares"].items()}
        scale, outsiders = (
            np.array([[constants[key][name]] for name in recipe.outcomes]) for key in ("scale", "pitchers")
        )
        return _Rule(
            recipe, fitted, shares, lines.league_rates(recipe, shares), scale, outsiders, constants["kinds"]
        )


@dataclass(frozen=True)
class _Rule:
    recipe: Recipe
    fitted: Players
    shares: Columns
    rates: Floats
    scale: Floats
    outsiders: Floats
    # Of those fitted: True for outsiders, and False for the rest.
    kinds: list[bool]

    def __call__(self, players: Players, question: Question) -> Posterior:
        recipe, side = self.recipe, self.recipe.side
        history = lines.weighed(lines.whole_seasons(recipe, players.history))
        now, before = (
            lines.totals(recipe, each, len(players), self.shares, self.rates)
            for each in (lines.continued(recipe, players, self.fitted), history)
        )
        whole, age, is_outsider = now + before, players["age"], players.is_outsider
        target, share = np.where(is_outsider, self.outsiders, 1.0), _share(now, whole)
        stops = {
            "league": np.ones_like(target),
            "role": target,
            "history": _regressed(before, target),
            "age": _regressed(before, target) * _ageing(recipe, age, is_outsider, 0.0),
            "this_season": _regressed(whole, target) * _ageing(recipe, age, is_outsider, share),
        }
        level = self.rates[:, :1] * self.scale
        way = {step: self._counts(level * relative) for step, relative in stops.items()}
        beliefs = {
            name: self._belief(side.stats[name], way, whole, question.explain) for name in question.stats
        }
        flags = {"unseen_group": ~np.isin(is_outsider, self.kinds)}
        steps = beliefs["avg"].steps if "avg" in beliefs else {}
        explanation = steps and {
            "population": steps["league"],
            "covariates": steps["role"] + steps["age"],
            "history": steps["history"],
            "this_season": steps["this_season"],
        }
        weight = 1 - share[recipe.rows_of(side.stats[side.usual_stat].ratios[0].numerator)[0]]
        return Posterior(beliefs, weight, players.outsider_flags(self.fitted), flags, explanation)

    def _counts(self, rates: Floats) -> Columns:
        return lines.expected_counts(self.recipe, rates, _lacking(self.shares))

    def _belief(self, stat: Stat, way: Mapping[str, Columns], whole: Totals, explain: bool) -> Belief:
        recipe, counts, league = self.recipe, way["this_season"], self._counts(self.rates[:, :1])
        value, trials = stat.of(counts), stat.trials(counts)
        binomial = np.maximum(value * (stat.ceiling - value), 1e-12)
        luck = 1.0 if stat.is_binomial else np.maximum(stat.luck_variance(counts), 1e-12) / binomial
        seen = whole.trials[recipe.rows_of(stat.ratios[0].numerator)]
        changes = np.diff([stat.of(each) for each in way.values()], axis=0, prepend=0.0) if explain else ()
        return Belief(
            theta=_theta(stat, counts),
            prior_theta=_theta(stat, way["age"]),
            sd=np.hypot(_talent_sd(recipe, seen.min(axis=0), trials, luck), recipe.further_sd[stat.name]),
            shared_sd=np.zeros(len(value)),
            drift_sd=np.zeros(len(value)),
            league=float(stat.of(league)[0]),
            trials_per_at_bat=trials / counts[recipe.side.unit],
            luck=luck,
            steps=dict(zip(way, changes, strict=explain)),
        )


def _lacking(shares: Columns) -> tuple[str, ...]:
    return tuple(name for name, share in shares.items() if not share[0])


def _regressed(seasons: Totals, target: Floats | float) -> Floats:
    return (seasons.relative + BALLAST * target) / (seasons.trials + BALLAST)


def _share(now: Totals, whole: Totals) -> Floats:
    """This season's share of the weight."""
    return now.trials / (whole.trials + BALLAST)


def _ageing(recipe: Recipe, age: Floats, is_outsider: Bools, share: Floats | float) -> Floats:
    """This season's line is of his present age, so its share is not adjusted. Nor is an outsider's."""
    years = np.where(is_outsider | np.isnan(age), 0.0, PEAK_AGE - age)
    factor: Floats = 1 + years * np.where(years > 0, YEARLY_GAIN, YEARLY_LOSS) * (1 - share)
    direction = np.array(recipe.with_talent)[:, None]
    return np.where(direction < 0, 1 / factor, np.where(direction > 0, factor, 1.0))


def _talent_sd(
    recipe: Recipe, weighted: Floats | float, trials_per_appearance: Floats | float, luck: Floats | float
) -> Floats:
    """As if all the weight, the ballast's too, were plate appearances of this season."""
    sd: Floats = np.sqrt(0.25 * luck * recipe.weights[0] / ((weighted + BALLAST) * trials_per_appearance))
    return sd


def _theta(stat: Stat, counts: Columns) -> Floats:
    return to_theta(stat.of(counts) / stat.ceiling)


MARCEL: Method = Marcel()
