"""From a fitted league to each player's posterior.

His prior is a beta. Earlier seasons update it, age and features shift it, and this season updates it again.
Its strength is counted in `trials`, the at-bats that it is worth: on the scale of θ, 1/(4·variance).
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from truetalent.models.averages import explained
from truetalent.models.method import Belief, Posterior, Question
from truetalent.sides.players import History, Players
from truetalent.sides.transform import to_average
from truetalent.stats.arrays import Bools, Floats
from truetalent.store.format_1 import features, seasons, splits, unmarked
from truetalent.store.format_1.league import League
from truetalent.store.format_1.priors import BetaPrior, Priors

FEW_AT_BATS = 11


class Beta(NamedTuple):
    """A player's talent before this season's line is counted, and after."""

    prior_theta: Floats
    prior_trials: Floats
    theta: Floats
    trials: Floats

    def shifted(self, shift: Floats, share: Floats | float = 0.0) -> "Beta":
        """The same evidence, on a prior that is moved and has lost a share of its variance."""
        prior_trials = self.prior_trials / (1 - share)
        trials = prior_trials + (self.trials - self.prior_trials)
        pull = (shift * prior_trials + (self.theta - self.prior_theta) * self.trials) / trials
        return Beta(self.prior_theta + shift, prior_trials, self.prior_theta + pull, trials)


class HierarchicalRule:
    def __init__(self, league: League) -> None:
        self._league, self._constants = league, league.shipped
        self._priors = Priors(league.hitters, league.pitchers, league.shipped)
        measured = league.shipped.measured
        skills = (measured.strikeouts, measured.home_runs, measured.in_play, measured.hits)
        self._decays = np.array([[skill.decay] for skill in skills])
        self._average = float(to_average(np.array(league.population_theta)))
        self._unseen = np.array([not league.hitters.fitted, not league.pitchers.fitted])

    def __call__(self, players: Players, question: Question) -> Posterior:
        if "level" in players.history:
            players = replace(players, history=players.history.entries(~players.history.in_minors))
        league = self._league
        pitcher, prior, belief = self._without_features(players)
        flags = {
            "few_at_bats": players.at_bats < FEW_AT_BATS,
            "outside_fit": prior.outside_fit,
            "unseen_group": self._unseen.take(pitcher),
        }
        if league.unmarked:
            flags["likely_pitcher"] = pitcher & ~players.is_pitcher
        # How much of the league's line is left in his prior once his history is counted.
        line_share = prior.trials / belief.prior_trials
        covariates_theta, shift_variance = prior.theta, None
        if league.features:
            basis = features.known(pitcher, prior.theta, belief.prior_theta)
            effect = features.effect(league.features, players, basis, self._constants.chosen)
            belief = belief.shifted(effect.shift, effect.explained)
            covariates_theta, shift_variance = prior.theta + effect.shift, effect.shift_variance
            flags["missing_covariate"] = effect.missing

        weight = belief.prior_trials / belief.trials
        line_share *= weight
        # To first order, an error in τ² moves θ̂ by line_share·(θ̂ - the line) times its relative size.
        moved = belief.theta - covariates_theta
        variance = 0.25 / belief.trials
        variance += line_share * line_share * (prior.line_variance + prior.tau_variance * moved * moved)
        if shift_variance is not None:
            variance += weight * weight * shift_variance
        sds = np.sqrt(variance), line_share * prior.level_sd, prior.drift_sd
        average = Belief(belief.theta, belief.prior_theta, *sds, self._average)
        posterior = Posterior({"avg": average}, weight, players.pitcher, flags)
        return explained(posterior, covariates_theta) if question.explain else posterior

    def _without_features(self, players: Players) -> tuple[Bools, BetaPrior, Beta]:
        """Who is taken for a pitcher, each player's prior, and what his seasons make of it."""
        past, has_history = self._league.past, len(players.history) > 0
        kept_role = seasons.kept_role(players, past, self._constants) if has_history else None
        pitcher = self._pitchers(players) if self._league.unmarked else players.is_pitcher
        prior = self._priors.of_hits(pitcher, players.role_trials, kept_role)
        if _has_splits(players) or (has_history and _has_splits(players.history)):
            belief = self._from_splits(players, pitcher, prior)
        else:
            belief = self._from_hits(players, prior)
        if has_history:
            belief = belief.shifted(seasons.ageing(players, past, self._constants))
        return pitcher, prior, belief

    def _from_hits(self, players: Players, prior: BetaPrior) -> Beta:
        theta, average, trials = prior.theta, np.square(np.sin(prior.theta)), prior.trials
        if len(players.history):
            earlier = seasons.earlier(players, "hits", self._league.past, self._constants.measured.hits.decay)
            average, trials = _updated(average, trials, earlier[0], earlier[1])
            theta = np.arcsin(np.sqrt(average))
        average, all_trials = _updated(average, trials, players.hits, players.at_bats)
        return Beta(theta, trials, np.arcsin(np.sqrt(average)), all_trials)

    def _from_splits(self, players: Players, pitcher: Bools, prior: BetaPrior) -> Beta:
        """Seasons with strikeouts or home runs count first, rate by rate, and then those with hits alone."""
        rates, rate_trials = self._priors.of_splits(pitcher, prior.role)
        usual = splits.prior_rates(np.square(np.sin(prior.theta)), rates[0], rates[1])
        # The axes: before this season or after; successes or trials; k, h, b or plain hits; the player.
        tallies = np.zeros((2, 2, 4, len(players)))
        for block in seasons.blocks(players.history):
            counts = [seasons.restated(block, count, self._league.past) for count in seasons.COUNTS]
            earlier = splits.tallies(counts, block.at_bats, usual.take(block.player, axis=1))
            earlier *= self._decays**block.seasons_ago
            for total, row in zip(tallies[0].reshape(8, -1), earlier.reshape(8, -1), strict=True):
                np.add.at(total, block.player, row)
        now = splits.tallies(
            [players.hits, players["strikeouts"], players["home_runs"]], players.at_bats, usual
        )
        tallies[1] = tallies[0] + now
        average, left = splits.combined(usual, rate_trials, tallies[:, 0, :3], tallies[:, 1, :3])
        average, trials = _updated(average, prior.trials / left, tallies[:, 0, 3], tallies[:, 1, 3])
        theta = np.arcsin(np.sqrt(average))
        return Beta(theta[0], trials[0], theta[1], trials[1])

    def _pitchers(self, players: Players) -> Bools:
        """Those who are marked, and the unmarked who all but surely are pitchers."""
        league, chosen = self._league, self._constants.chosen
        chance = unmarked.prior_chance(players, league.hitters.roles.regular_at_bats, league.past, chosen)
        pitcher = players.is_pitcher
        suspects = (np.isnan(players.pitcher) & (chance > unmarked.NEGLIGIBLE)).nonzero()[0]
        if len(suspects):
            line = seasons.pooled(players, "hits", league.past, self._constants.measured.hits.decay)
            ratio = unmarked.likelihood_ratio(line[:, suspects], players.role_trials[suspects], self._priors)
            chance = unmarked.posterior_chance(league.unmarked * chance[suspects], ratio)
            pitcher[suspects] = chance > chosen.unmarked_certainty
        return pitcher


def _updated(average: Floats, trials: Floats, hits: Floats, at_bats: Floats) -> tuple[Floats, Floats]:
    all_trials = trials + at_bats
    return (average * trials + hits) / all_trials, all_trials


def _has_splits(lines: Players | History) -> bool:
    return int(np.count_nonzero(np.isnan(np.fmax(lines["strikeouts"], lines["home_runs"])))) < len(lines.hits)
